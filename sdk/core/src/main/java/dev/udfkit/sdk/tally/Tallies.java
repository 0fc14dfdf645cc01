package dev.udfkit.sdk.tally;

/**
 * One group's tallies. Pass it to a {@link Tally}: to add in {@code accumulate}, and to read in
 * {@code getValue}.
 */
public abstract class Tallies {
    Tallies() {}

    abstract TallyAccumulator accumulator();
}
