package dev.udfkit.sdk.tally;

import org.jspecify.annotations.Nullable;

/**
 * The count and the exact sums of two columns, of their squares and of their products. Nothing
 * cancels, however far the values lie from zero. A result is NaN while a NaN or an infinity is
 * among the values.
 */
public final class Comoments extends Tally {
    private static final long serialVersionUID = 1L;

    private static final int X = Cells.NEXT;
    private static final int Y = 2 * Cells.NEXT;
    private static final int XX = 3 * Cells.NEXT;
    private static final int YY = 4 * Cells.NEXT;
    private static final int XY = 5 * Cells.NEXT;

    private static final Scatter OF_X = new Scatter(X, X, XX);
    private static final Scatter OF_Y = new Scatter(Y, Y, YY);
    private static final Scatter OF_BOTH = new Scatter(X, Y, XY);

    Comoments(Declarations owner, Directory.Entry entry) {
        super(owner, entry);
    }

    /** Adds a pair of values. */
    public void add(Tallies group, double x, double y) {
        Cells.addToCount(write(group), cell, sign(group));
        ExactSums.add(this, group, X, x);
        ExactSums.add(this, group, Y, y);
        ExactSums.addProduct(this, group, XX, x, x);
        ExactSums.addProduct(this, group, YY, y, y);
        ExactSums.addProduct(this, group, XY, x, y);
    }

    /** The number of pairs. */
    public long count(Tallies group) {
        return Cells.count(read(group), cell);
    }

    /** The double nearest to the covariance of a population, or null for no pairs. */
    public @Nullable Double populationCovariance(Tallies group) {
        return OF_BOTH.covariance(read(group), cell, 0);
    }

    /** The double nearest to the covariance of a sample, or null for fewer than two pairs. */
    public @Nullable Double sampleCovariance(Tallies group) {
        return OF_BOTH.covariance(read(group), cell, 1);
    }

    /** The double nearest to the least-squares slope of y over x, or null unless x varies. */
    public @Nullable Double slope(Tallies group) {
        byte[] cells = read(group);
        if (!OF_BOTH.isFinite(cells, cell)) {
            return Double.NaN;
        }
        double quick = slope(Arithmetic.QUICK, cells);
        double slope = Double.isNaN(quick) ? slope(Arithmetic.EXACT, cells) : quick;
        return Double.isNaN(slope) ? null : slope;
    }

    /**
     * Pearson's correlation, or null unless both columns vary. It is the root of the double nearest
     * to its square, so pairs on a line give exactly 1 or -1.
     */
    public @Nullable Double correlation(Tallies group) {
        byte[] cells = read(group);
        if (!OF_BOTH.isFinite(cells, cell)) {
            return Double.NaN;
        }
        double quick = correlation(Arithmetic.QUICK, cells);
        double correlation = Double.isNaN(quick) ? correlation(Arithmetic.EXACT, cells) : quick;
        return Double.isNaN(correlation) ? null : correlation;
    }

    @Override
    void merge(TallyAccumulator accumulator, TallyAccumulator other) {
        byte[] others = other.cells(layout());
        Cells.addToCount(write(accumulator), cell, Cells.count(others, cell));
        for (int sum = X; sum <= XY; sum += Cells.NEXT) {
            ExactSums.merge(this, accumulator, sum, others);
        }
    }

    private <N> double slope(Arithmetic<N> arithmetic, byte[] cells) {
        return arithmetic.quotient(
                OF_BOTH.in(arithmetic, cells, cell), OF_X.in(arithmetic, cells, cell));
    }

    private <N> double correlation(Arithmetic<N> arithmetic, byte[] cells) {
        N both = OF_BOTH.in(arithmetic, cells, cell);
        N ofX = OF_X.in(arithmetic, cells, cell);
        N ofY = OF_Y.in(arithmetic, cells, cell);
        double square =
                arithmetic.quotient(arithmetic.product(both, both), arithmetic.product(ofX, ofY));
        // The slope has the sign, even where it underflows to zero.
        double slope = arithmetic.quotient(both, ofX);
        return Double.isNaN(slope) ? slope : Math.copySign(Math.sqrt(square), slope);
    }
}
