package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;

/**
 * Lets an aggregate combine partial results, as two-phase aggregation and hopping, cumulating and
 * session windows require.
 *
 * @param <ACC> the accumulator
 */
@BaseClass
public interface Mergeable<ACC> extends Aggregating<ACC> {
    /**
     * Adds everything that {@code other} holds to {@code accumulator}.
     *
     * <p>{@code other} may be empty, or hold more removals than additions. Flink may use it again,
     * so neither change it nor keep a mutable part of it.
     */
    void combine(ACC accumulator, ACC other) throws Exception;

    /** Called by Flink. Override {@link #combine} instead. */
    default void merge(ACC accumulator, Iterable<ACC> others) throws Exception {
        for (ACC other : others) {
            combine(accumulator, other);
        }
    }
}
