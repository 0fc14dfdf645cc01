package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.check.Expectation;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.result.Result;
import java.util.List;
import java.util.function.Function;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.assertj.core.api.AbstractThrowableAssert;
import org.jspecify.annotations.Nullable;

/** Checks a scalar function, synchronous or not. */
public final class ScalarAssert extends CallAssert<ScalarAssert, ScalarAssert.Example> {
    ScalarAssert(Definition definition) {
        super(definition);
    }

    @Override
    Example example(List<Change> call) {
        return new Example(example -> check(call, example));
    }

    /** An example that still needs its expected result. */
    public static final class Example {
        private final Function<Expectation, Result> check;

        private Example(Function<Expectation, Result> check) {
            this.check = check;
        }

        /** Checks the result of the call. */
        @CanIgnoreReturnValue
        public Outcome returns(@Nullable Object expected) {
            return new Outcome(check.apply(Expectation.value(expected)));
        }

        /**
         * Checks that it neither throws nor gives what Flink cannot take, whatever its result is.
         */
        @CanIgnoreReturnValue
        public Outcome succeeds() {
            return new Outcome(check.apply(Expectation.success()));
        }

        /** Checks that the call throws, and goes on to the exception. */
        @CanIgnoreReturnValue
        public AbstractThrowableAssert<?, Throwable> fails() {
            return thrown(check);
        }
    }
}
