package dev.udfkit.testkit.internal.core.flink;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** One value to bytes and back, through a serializer of Flink's. */
final class Serialization {
    private Serialization() {}

    static byte[] write(TypeSerializer<Object> serializer, @Nullable Object value) {
        try {
            return InstantiationUtil.serializeToByteArray(serializer, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Object read(TypeSerializer<Object> serializer, byte[] bytes) {
        try {
            return serializer.deserialize(new DataInputDeserializer(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
