package dev.udfkit.testkit.internal.core.value;

import java.util.Arrays;
import org.apache.flink.util.StringUtils;
import org.jspecify.annotations.Nullable;

/** The plain value of BINARY and VARBINARY. */
public final class Bytes {
    private final byte[] content;

    public Bytes(byte[] content) {
        this.content = content.clone();
    }

    public byte[] toArray() {
        return content.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes && Arrays.equals(content, ((Bytes) other).content);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(content);
    }

    @Override
    public String toString() {
        return "x'" + StringUtils.byteToHexString(content) + "'";
    }
}
