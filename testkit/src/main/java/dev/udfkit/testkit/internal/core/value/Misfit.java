package dev.udfkit.testkit.internal.core.value;

import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** A value is not of the SQL type that it stands for. */
public class Misfit extends IllegalArgumentException {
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

    /** A number is too large for its type, and Flink makes it NULL without a word. */
    public static final class Overflow extends Misfit {
        public Overflow(String message) {
            super(message);
        }
    }
}
