package dev.udfkit.processor.internal.model;

import org.jspecify.annotations.Nullable;

/** The classes of Flink that a function extends. */
public enum FlinkBase {
    SCALAR("ScalarFunction"),
    ASYNC_SCALAR("AsyncScalarFunction"),
    TABLE("TableFunction"),
    ASYNC_TABLE("AsyncTableFunction"),
    AGGREGATE("AggregateFunction"),
    TABLE_AGGREGATE("TableAggregateFunction"),
    PROCESS_TABLE("ProcessTableFunction");

    private final String baseClass;

    FlinkBase(String simpleName) {
        baseClass = Names.FUNCTIONS + simpleName;
    }

    static @Nullable FlinkBase withBaseClass(String name) {
        if (name.startsWith(Names.FUNCTIONS)) {
            for (FlinkBase kind : values()) {
                if (kind.baseClass.equals(name)) {
                    return kind;
                }
            }
        }
        return null;
    }

    public String baseClass() {
        return baseClass;
    }

    /** The method that receives the arguments of a SQL call. */
    public String mainMethod() {
        return isAggregating() ? "accumulate" : "eval";
    }

    public boolean isAggregating() {
        return this == AGGREGATE || this == TABLE_AGGREGATE;
    }

    public boolean isAsync() {
        return this == ASYNC_SCALAR || this == ASYNC_TABLE;
    }

    public boolean isScalar() {
        return this == SCALAR || this == ASYNC_SCALAR;
    }

    /** The position of the first SQL argument, after the accumulator or the future. */
    public int firstArgument() {
        return isAggregating() || isAsync() ? 1 : 0;
    }
}
