package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;

/**
 * Lets a {@link BinaryAggregate} or {@link BinaryTableAggregate} take rows back, as updating input
 * and bounded OVER windows require.
 *
 * @param <A> the first argument
 * @param <B> the second argument
 * @param <ACC> the accumulator
 */
@BaseClass
public interface BinaryRetractable<A, B, ACC> extends BinaryAggregating<A, B, ACC> {
    /**
     * Undoes {@code add} for one row.
     *
     * <p>If the function is also {@link Mergeable}, this accumulator may never have seen the row:
     * two-phase aggregation removes it from a fresh one and merges that later. Let counts go
     * negative.
     */
    void remove(ACC accumulator, A first, B second) throws Exception;

    /** Called by Flink. Override {@link #remove} instead. */
    default void retract(ACC accumulator, A first, B second) throws Exception {
        if (!Nulls.skips(this, first, second)) {
            remove(accumulator, first, second);
        }
    }
}
