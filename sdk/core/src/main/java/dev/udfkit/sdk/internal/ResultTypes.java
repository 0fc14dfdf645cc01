package dev.udfkit.sdk.internal;

import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.table.types.logical.utils.LogicalTypeDuplicator;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;

/** Derives the type of a result from the type of an argument. */
public final class ResultTypes {
    private ResultTypes() {}

    /**
     * Returns the type without lengths and time attributes, at any depth. Both describe the
     * argument alone: Flink would cut or pad a folded result to the length, and take a computed
     * time for the one that its watermarks follow.
     *
     * <p>The type itself is nullable. So it also suits the argument, which Flink 2 may declare NOT
     * NULL and then pass as nullable, as it does with {@code PROCTIME()}.
     */
    public static LogicalType like(LogicalType argument) {
        return LogicalTypeUtils.removeTimeAttributes(argument)
                .accept(new LengthRemover())
                .copy(true);
    }

    private static final class LengthRemover extends LogicalTypeDuplicator {
        @Override
        protected LogicalType defaultMethod(LogicalType type) {
            if (type.is(LogicalTypeFamily.CHARACTER_STRING)) {
                return new VarCharType(type.isNullable(), VarCharType.MAX_LENGTH);
            }
            if (type.is(LogicalTypeFamily.BINARY_STRING)) {
                return new VarBinaryType(type.isNullable(), VarBinaryType.MAX_LENGTH);
            }
            return type;
        }
    }
}
