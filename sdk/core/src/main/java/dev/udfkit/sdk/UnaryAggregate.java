package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;
import dev.udfkit.sdk.internal.HookHints;
import org.apache.flink.table.functions.AggregateFunction;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function of one argument. A NULL argument skips the row, unless the function
 * implements {@link ReceivesNulls}.
 *
 * <p>Implement {@link Retractable} for updating input and bounded OVER windows, and {@link
 * Mergeable} for two-phase aggregation and hopping, cumulating and session windows.
 *
 * @param <IN> the argument
 * @param <ACC> the accumulator
 * @param <OUT> the result
 */
@BaseClass
public abstract class UnaryAggregate<IN, ACC, OUT> extends AggregateFunction<OUT, ACC>
        implements UnaryAggregating<IN, ACC> {
    protected UnaryAggregate() {
        HookHints.refuse(getClass());
        ExtraOverloads.refuse(getClass());
    }

    /** Adds one row to the accumulator. */
    @Override
    public abstract void add(ACC accumulator, IN input) throws Exception;

    /** Called by Flink. */
    public final void accumulate(ACC accumulator, IN input) throws Exception {
        if (!Nulls.skips(this, input)) {
            add(accumulator, input);
        }
    }

    /**
     * Returns the result, or null for NULL. Flink also asks when there are no rows. Must not change
     * the accumulator.
     */
    @Override
    public abstract @Nullable OUT getValue(ACC accumulator);
}
