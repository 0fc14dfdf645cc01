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
    /** Process table functions, which only a whole query can call. */
    OTHER("SqlExtension");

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
        return UserDefinedFunction.class.isAssignableFrom(function) ? OTHER : STREAM_AGGREGATE;
    }

    public String entry() {
        return entry;
    }

    public boolean aggregates() {
        return this == AGGREGATE || this == TABLE_AGGREGATE || this == STREAM_AGGREGATE;
    }
}
