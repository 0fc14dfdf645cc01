package dev.udfkit.sdk;

/** Like {@link Aggregating}, and ties the arguments of {@link Retractable} to the base class. */
interface UnaryAggregating<IN, ACC> extends Aggregating<ACC> {
    void add(ACC accumulator, IN input) throws Exception;
}
