package dev.udfkit.testkit.internal.core.value;

import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** A value is not of the SQL type that it stands for. */
public final class Misfit extends IllegalArgumentException {
    public Misfit(String message) {
        super(message);
    }

    public Misfit(String message, Throwable cause) {
        super(message, cause);
    }

    public static Misfit of(@Nullable Object value, LogicalType type) {
        String shown =
                value == null
                        ? "NULL"
                        : ValueText.of(value) + " (" + value.getClass().getSimpleName() + ")";
        return new Misfit(shown + " does not fit " + type.asSummaryString());
    }
}
