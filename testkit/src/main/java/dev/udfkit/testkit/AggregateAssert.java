package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.check.Expectation;
import dev.udfkit.testkit.internal.core.function.Definition;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.assertj.core.annotation.CheckReturnValue;
import org.assertj.core.api.AbstractThrowableAssert;
import org.jspecify.annotations.Nullable;

/** Checks an aggregate function. */
@CheckReturnValue
public final class AggregateAssert extends AggregatingAssert<AggregateAssert> {
    AggregateAssert(Definition definition) {
        super(definition);
    }

    /** Starts an example with the changes to one group. */
    public Example given(Change... changes) {
        return given(Arrays.asList(changes));
    }

    /** Starts an example with the changes to one group. */
    public Example given(List<Change> changes) {
        return new Example(changes);
    }

    /** An example that still needs its expected result. */
    public final class Example {
        private final List<Change> changes;

        private Example(List<Change> changes) {
            this.changes = changes;
        }

        /**
         * Checks the final result along every path, or in every plan, that the function can take.
         */
        @CanIgnoreReturnValue
        public Outcome returns(@Nullable Object expected) {
            return new Outcome(check(changes, Expectation.value(expected)));
        }

        /**
         * Checks that it neither throws nor gives what Flink cannot take, whatever its result is.
         */
        @CanIgnoreReturnValue
        public Outcome succeeds() {
            return new Outcome(check(changes, Expectation.success()));
        }

        /** Checks that the function throws on these changes, and goes on to the exception. */
        @CanIgnoreReturnValue
        public AbstractThrowableAssert<?, Throwable> fails() {
            return thrown(expectation -> check(changes, expectation));
        }
    }
}
