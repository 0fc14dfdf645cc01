package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.example.AggregateExample;
import dev.udfkit.testkit.internal.function.Settings;
import dev.udfkit.testkit.internal.function.SqlSubject;
import dev.udfkit.testkit.internal.function.Subject;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.assertj.core.annotation.CheckReturnValue;
import org.jspecify.annotations.Nullable;

/** Checks an aggregate function. */
@CheckReturnValue
public final class AggregateAssert extends AggregatingAssert<AggregateAssert> {
    private final Function<Settings, Subject<?>> subject;

    AggregateAssert(Function<Settings, Subject<?>> subject) {
        this.subject = subject;
    }

    static AggregateAssert ofSql(Supplier<? extends UserDefinedFunction> function) {
        return new AggregateAssert(settings -> new SqlSubject(function, settings));
    }

    /** Starts an example with the changes to one group. */
    public Example given(Change... changes) {
        return given(Arrays.asList(changes));
    }

    /** Starts an example with the changes to one group. */
    public Example given(List<Change> changes) {
        return new Example(changes);
    }

    @Override
    Subject<?> subject() {
        return subject.apply(settings);
    }

    @Override
    AggregateAssert self() {
        return this;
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
            return new Outcome(
                    new AggregateExample(subject(), Change.changelog(changes)).returns(expected));
        }
    }
}
