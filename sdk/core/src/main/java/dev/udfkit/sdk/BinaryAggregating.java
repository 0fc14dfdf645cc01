package dev.udfkit.sdk;

/**
 * Like {@link Aggregating}, and ties the arguments of {@link BinaryRetractable} to the base class.
 */
interface BinaryAggregating<A, B, ACC> extends Aggregating<ACC> {
    void add(ACC accumulator, A first, B second) throws Exception;
}
