package dev.udfkit.testkit.internal.core.function;

import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.AsyncTableFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.functions.UserDefinedFunction;

/** The kinds of function, each with the entry that checks it. */
public enum FunctionKind {
    SCALAR("assertThatScalar"),
    TABLE("assertThatTable"),
    AGGREGATE("assertThatAggregate"),
    TABLE_AGGREGATE("assertThatTableAggregate"),
    STREAM_AGGREGATE("assertThatStreamAggregate"),
    PROCESS_TABLE("assertThatProcess");

    private final String entry;

    FunctionKind(String entry) {
        this.entry = entry;
    }

    public static FunctionKind of(Class<?> function) {
        if (ScalarFunction.class.isAssignableFrom(function)
                || AsyncScalarFunction.class.isAssignableFrom(function)) {
            return SCALAR;
        } else if (TableFunction.class.isAssignableFrom(function)
                || AsyncTableFunction.class.isAssignableFrom(function)) {
            return TABLE;
        } else if (AggregateFunction.class.isAssignableFrom(function)) {
            return AGGREGATE;
        } else if (TableAggregateFunction.class.isAssignableFrom(function)) {
            return TABLE_AGGREGATE;
        }
        // Flink 1.20 has no class for the one kind that is left.
        return UserDefinedFunction.class.isAssignableFrom(function)
                ? PROCESS_TABLE
                : STREAM_AGGREGATE;
    }

    public String entry() {
        return entry;
    }

    public boolean aggregates() {
        return this == AGGREGATE || this == TABLE_AGGREGATE || this == STREAM_AGGREGATE;
    }

    /** Whether a result comes from many rows, and not from one call. */
    public boolean takesGroups() {
        return aggregates() || this == PROCESS_TABLE;
    }
}
