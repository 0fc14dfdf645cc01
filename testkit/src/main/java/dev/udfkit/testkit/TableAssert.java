package dev.udfkit.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.internal.example.CallExample;
import java.util.function.Supplier;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.assertj.core.api.AbstractThrowableAssert;

/** Checks a table function, synchronous or not. */
public final class TableAssert extends CallAssert<TableAssert, TableAssert.Example> {
    TableAssert(Supplier<? extends UserDefinedFunction> function) {
        super(function, FunctionKind.TABLE.entry());
    }

    @Override
    Example example(Supplier<CallExample> call) {
        return new Example(call);
    }

    @Override
    TableAssert self() {
        return this;
    }

    /** An example that still needs its expected rows, in the order of their emission. */
    public static final class Example extends ExpectedRows {
        private final Supplier<CallExample> call;

        private Example(Supplier<CallExample> call) {
            super(rows -> call.get().emits(rows));
            this.call = call;
        }

        /** Checks in memory that the call throws, and goes on to the exception. */
        @CanIgnoreReturnValue
        public AbstractThrowableAssert<?, Throwable> fails() {
            return assertThat(call.get().thrown());
        }
    }
}
