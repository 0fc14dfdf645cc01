package dev.udfkit.testkit.internal.core.flink;

import dev.udfkit.testkit.internal.core.value.ValueText;
import java.io.Serializable;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.StaticArgument;
import org.jspecify.annotations.Nullable;

/** One constant of a {@link ProcessCall}. A DESCRIPTOR is held as the text of its columns. */
public final class ScalarArgument implements Serializable {
    private static final long serialVersionUID = 1;

    public final String name;
    public final DataType type;
    public final boolean isOptional;

    /** Whether the test has left the value to the kit. */
    public final boolean isGuessed;

    /** A plain value. Copies of the call have their plan, and do not need it. */
    public final transient @Nullable Object value;

    public ScalarArgument(StaticArgument declared, @Nullable Object value, boolean isGuessed) {
        this.name = declared.getName();
        this.type = declared.getDataType().orElseThrow();
        this.isOptional = declared.isOptional();
        this.value = value;
        this.isGuessed = isGuessed;
    }

    @Override
    public String toString() {
        return name + " => " + ValueText.of(value);
    }
}
