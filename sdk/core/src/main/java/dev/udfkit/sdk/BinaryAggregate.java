package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;
import dev.udfkit.sdk.internal.HookHints;
import org.apache.flink.table.functions.AggregateFunction;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function of two arguments. A NULL in either argument skips the row, unless the
 * function implements {@link ReceivesNulls}.
 *
 * <p>Implement {@link BinaryRetractable} for updating input and bounded OVER windows, and {@link
 * Mergeable} for two-phase aggregation and hopping, cumulating and session windows.
 *
 * @param <A> the first argument
 * @param <B> the second argument
 * @param <ACC> the accumulator
 * @param <OUT> the result
 */
@BaseClass
public abstract class BinaryAggregate<A, B, ACC, OUT> extends AggregateFunction<OUT, ACC>
        implements BinaryAggregating<A, B, ACC> {
    protected BinaryAggregate() {
        HookHints.refuse(getClass());
        ExtraOverloads.refuse(getClass());
    }

    /** Adds one row to the accumulator. */
    @Override
    public abstract void add(ACC accumulator, A first, B second) throws Exception;

    /** Called by Flink. */
    public final void accumulate(ACC accumulator, A first, B second) throws Exception {
        if (!Nulls.skips(this, first, second)) {
            add(accumulator, first, second);
        }
    }

    /**
     * Returns the result, or null for NULL. Flink also asks when there are no rows. Must not change
     * the accumulator.
     */
    @Override
    public abstract @Nullable OUT getValue(ACC accumulator);
}
