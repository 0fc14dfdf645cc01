package dev.udfkit.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.internal.example.CallExample;
import java.util.function.Supplier;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.assertj.core.api.AbstractThrowableAssert;
import org.jspecify.annotations.Nullable;

/** Checks a scalar function, synchronous or not. */
public final class ScalarAssert extends CallAssert<ScalarAssert, ScalarAssert.Example> {
    ScalarAssert(Supplier<? extends UserDefinedFunction> function) {
        super(function, FunctionKind.SCALAR.entry());
    }

    @Override
    Example example(Supplier<CallExample> call) {
        return new Example(call);
    }

    @Override
    ScalarAssert self() {
        return this;
    }

    /** An example that still needs its expected result. */
    public static final class Example {
        private final Supplier<CallExample> call;

        private Example(Supplier<CallExample> call) {
            this.call = call;
        }

        /** Checks the result of the call. */
        @CanIgnoreReturnValue
        public Outcome returns(@Nullable Object expected) {
            return new Outcome(call.get().returns(expected));
        }

        /** Checks in memory that the call throws, and goes on to the exception. */
        @CanIgnoreReturnValue
        public AbstractThrowableAssert<?, Throwable> fails() {
            return assertThat(call.get().thrown());
        }
    }
}
