package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.function.Observations;
import java.util.List;
import java.util.function.Function;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * An example that still needs its expected rows. A row of several columns is a {@link
 * UdfAssertions#row}.
 */
public class ExpectedRows {
    private final Function<List<?>, Observations> check;

    ExpectedRows(Function<List<?>, Observations> check) {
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
        return new Outcome(check.apply(rows));
    }

    /** Checks that there is no row. */
    @CanIgnoreReturnValue
    public final Outcome emitsNothing() {
        return emitsAll(List.of());
    }
}
