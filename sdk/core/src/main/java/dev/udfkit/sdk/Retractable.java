package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;

/**
 * Lets a {@link UnaryAggregate} or {@link UnaryTableAggregate} take rows back, as updating input
 * and bounded OVER windows require.
 *
 * @param <IN> the argument
 * @param <ACC> the accumulator
 */
@BaseClass
public interface Retractable<IN, ACC> extends UnaryAggregating<IN, ACC> {
    /**
     * Undoes {@code add} for one row.
     *
     * <p>If the function is also {@link Mergeable}, this accumulator may never have seen the row:
     * two-phase aggregation removes it from a fresh one and merges that later. Let counts go
     * negative.
     */
    void remove(ACC accumulator, IN input) throws Exception;

    /** Called by Flink. Override {@link #remove} instead. */
    default void retract(ACC accumulator, IN input) throws Exception {
        if (!Nulls.skips(this, input)) {
            remove(accumulator, input);
        }
    }
}
