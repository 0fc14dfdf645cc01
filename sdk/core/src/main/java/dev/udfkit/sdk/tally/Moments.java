package dev.udfkit.sdk.tally;

import org.jspecify.annotations.Nullable;

/**
 * The count, the exact sum and the exact sum of squares of one column. Each result is the double
 * nearest to the true one, however far the values lie from zero. A variance is NaN while a NaN or
 * an infinity is among the values.
 */
public final class Moments extends Tally {
    private static final long serialVersionUID = 1L;

    private static final int SUM = Cells.NEXT;
    private static final int SQUARES = 2 * Cells.NEXT;
    private static final Scatter SCATTER = new Scatter(SUM, SUM, SQUARES);

    Moments(Declarations owner, Directory.Entry entry) {
        super(owner, entry);
    }

    /** Adds a value. */
    public void add(Tallies group, double value) {
        Cells.addToCount(write(group), cell, sign(group));
        ExactSums.add(this, group, SUM, value);
        ExactSums.addProduct(this, group, SQUARES, value, value);
    }

    /** The number of values. */
    public long count(Tallies group) {
        return Cells.count(read(group), cell);
    }

    /** The mean, or null for no values. */
    public @Nullable Double mean(Tallies group) {
        long count = count(group);
        return count <= 0 ? null : ExactSums.quotient(read(group), cell + SUM, count);
    }

    /** What VAR_POP stands for, or null for no values. */
    public @Nullable Double populationVariance(Tallies group) {
        return SCATTER.covariance(read(group), cell, 0);
    }

    /** What VAR_SAMP stands for, or null for fewer than two values. */
    public @Nullable Double sampleVariance(Tallies group) {
        return SCATTER.covariance(read(group), cell, 1);
    }

    @Override
    void merge(TallyAccumulator accumulator, TallyAccumulator other) {
        byte[] others = other.cells(layout());
        Cells.addToCount(write(accumulator), cell, Cells.count(others, cell));
        ExactSums.merge(this, accumulator, SUM, others);
        ExactSums.merge(this, accumulator, SQUARES, others);
    }
}
