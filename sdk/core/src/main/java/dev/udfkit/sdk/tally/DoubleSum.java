package dev.udfkit.sdk.tally;

import org.jspecify.annotations.Nullable;

/**
 * An exact sum of doubles and of their products. It is rounded once, when it is read, so a result
 * has the same bits in every order and plan.
 *
 * <p>A NaN or an infinity counts while its row is there. A sum may pass {@link Double#MAX_VALUE},
 * where it reads as an infinity, and come back.
 */
public final class DoubleSum extends Tally {
    private static final long serialVersionUID = 1L;

    DoubleSum(Declarations owner, Directory.Entry entry) {
        super(owner, entry);
    }

    /** Adds a value. */
    public void add(Tallies group, double value) {
        ExactSums.add(this, group, 0, value);
    }

    /** Adds {@code first * second}, without rounding it. */
    public void addProduct(Tallies group, double first, double second) {
        ExactSums.addProduct(this, group, 0, first, second);
    }

    /** The double nearest to the sum, which is 0 for no rows. */
    public double get(Tallies group) {
        return ExactSums.quotient(read(group), cell, 1);
    }

    /** The double nearest to the sum divided by a number, or null if that is zero. */
    public @Nullable Double dividedBy(Tallies group, long divisor) {
        byte[] cells = read(group);
        return divisor == 0 ? null : ExactSums.quotient(cells, cell, divisor);
    }

    /**
     * The double nearest to the sum divided by another, or null if that is zero.
     *
     * @throws IllegalArgumentException if another function has declared the divisor
     */
    public @Nullable Double dividedBy(Tallies group, DoubleSum divisor) {
        checkSibling(divisor);
        byte[] cells = read(group);
        double quick = Expansion.read(cells, cell).over(Expansion.read(cells, divisor.cell));
        if (!Double.isNaN(quick)) {
            return quick;
        }
        WideSum above = WideSum.read(cells, cell);
        WideSum below = WideSum.read(cells, divisor.cell);
        if (below.nonFinite() == 0 && below.finite().signum() == 0) {
            return null;
        }
        return above.nonFinite() == 0 && below.nonFinite() == 0
                ? above.finite().over(below.finite())
                : ExactSums.canonical(nonFiniteOrSign(above) / nonFiniteOrSign(below));
    }

    @Override
    void merge(TallyAccumulator accumulator, TallyAccumulator other) {
        ExactSums.merge(this, accumulator, 0, other.cells(layout()));
    }

    /** Beside an infinity, nothing but the sign of a finite number matters. */
    private static double nonFiniteOrSign(WideSum sum) {
        return sum.nonFinite() == 0 ? sum.finite().signum() : sum.nonFinite();
    }
}
