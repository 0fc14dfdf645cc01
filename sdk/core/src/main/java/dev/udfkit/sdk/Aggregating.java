package dev.udfkit.sdk;

/**
 * Shared by the aggregate base classes and {@link Mergeable}. Java forbids inheriting an interface
 * with two different type arguments, so they cannot disagree about the accumulator.
 */
interface Aggregating<ACC> {
    ACC createAccumulator();
}
