package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.check.Expectation;
import dev.udfkit.testkit.internal.core.result.Result;
import java.util.List;
import java.util.function.Function;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.assertj.core.api.AbstractThrowableAssert;
import org.jspecify.annotations.Nullable;

/**
 * An example that still needs its expected rows. A row of several columns is a {@link
 * UdfAssertions#row}.
 */
public class ExpectedRows {
    private final Function<Expectation, Result> check;

    ExpectedRows(Function<Expectation, Result> check) {
        this.check = check;
    }

    /** Checks that there is exactly this row. */
    @CanIgnoreReturnValue
    public final Outcome emits(@Nullable Object row) {
        return emitsAll(Values.of(row));
    }

    /** Checks that there are exactly these rows. */
    @CanIgnoreReturnValue
    public final Outcome emits(
            @Nullable Object first, @Nullable Object second, @Nullable Object @Nullable ... more) {
        return emitsAll(Values.of(first, second, more));
    }

    /** Checks that there are exactly these rows. */
    @CanIgnoreReturnValue
    public final Outcome emitsAll(List<?> rows) {
        return new Outcome(check.apply(Expectation.rows(rows)));
    }

    /** Checks that there is no row. */
    @CanIgnoreReturnValue
    public final Outcome emitsNothing() {
        return emitsAll(List.of());
    }

    /** Checks that it neither throws nor gives what Flink cannot take, whatever its result is. */
    @CanIgnoreReturnValue
    public final Outcome succeeds() {
        return new Outcome(check.apply(Expectation.success()));
    }

    /** Checks that the function throws, and goes on to the exception. */
    @CanIgnoreReturnValue
    public final AbstractThrowableAssert<?, Throwable> fails() {
        return FunctionAssert.thrown(check);
    }
}
