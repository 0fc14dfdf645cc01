package dev.udfkit.sdk.tally;

/**
 * A sum of doubles that an {@link Expansion} may not hold: one of any range, with counts of the
 * NaNs and infinities in it. It goes back to three doubles as soon as it fits.
 */
final class WideSum {
    private static final int EXPONENT_AT = 3 * Long.BYTES;
    private static final int SIGNIFICAND_AT = EXPONENT_AT + Integer.BYTES;
    private static final Dyadic ONE = Dyadic.of(1L);

    private Dyadic finite = Dyadic.of(0L);
    private long nans;
    private long positiveInfinities;
    private long negativeInfinities;

    /** Reads a cell in either form. */
    static WideSum read(byte[] cells, int cell) {
        WideSum sum = new WideSum();
        int from = Cells.from(cells, cell);
        if (Cells.length(cells, cell) == Expansion.BYTES) {
            for (int at = from; at < from + Expansion.BYTES; at += Double.BYTES) {
                sum.finite = sum.finite.plus(Dyadic.of(Cells.getDouble(cells, at)));
            }
        } else {
            sum.nans = Cells.getLong(cells, from);
            sum.positiveInfinities = Cells.getLong(cells, from + Long.BYTES);
            sum.negativeInfinities = Cells.getLong(cells, from + 2 * Long.BYTES);
            sum.finite =
                    new Dyadic(
                            Cells.ending(cells, cell, SIGNIFICAND_AT),
                            Cells.getInt(cells, from + EXPONENT_AT));
        }
        return sum;
    }

    /** The sum without its NaNs and infinities. */
    Dyadic finite() {
        return finite;
    }

    /** The sum of the NaNs and infinities alone, which is 0 if there are none. */
    double nonFinite() {
        return (nans > 0 ? Double.NaN : 0)
                + (positiveInfinities > 0 ? Double.POSITIVE_INFINITY : 0)
                + (negativeInfinities > 0 ? Double.NEGATIVE_INFINITY : 0);
    }

    void addProduct(double a, double b, int sign) {
        if (Double.isFinite(a) && Double.isFinite(b)) {
            finite = finite.plus(Dyadic.of(sign * a).times(Dyadic.of(b)));
        } else if (Double.isNaN(a * b)) {
            nans += sign;
        } else if (a * b > 0) {
            positiveInfinities += sign;
        } else {
            negativeInfinities += sign;
        }
    }

    void add(WideSum other) {
        finite = finite.plus(other.finite);
        nans += other.nans;
        positiveInfinities += other.positiveInfinities;
        negativeInfinities += other.negativeInfinities;
    }

    /** The content of a cell, as three doubles if that is exact. */
    byte[] toBytes() {
        byte[] content = new byte[Expansion.BYTES];
        if ((nans | positiveInfinities | negativeInfinities) == 0 && splitInto(content)) {
            return content;
        }
        content = Cells.endingIn(SIGNIFICAND_AT, finite.significand);
        Cells.setLong(content, 0, nans);
        Cells.setLong(content, Long.BYTES, positiveInfinities);
        Cells.setLong(content, 2 * Long.BYTES, negativeInfinities);
        Cells.setInt(content, EXPONENT_AT, finite.exponent);
        return content;
    }

    private boolean splitInto(byte[] parts) {
        Dyadic rest = finite;
        for (int at = 0; at < parts.length && rest.signum() != 0; at += Double.BYTES) {
            double part = rest.over(ONE);
            if (Double.isInfinite(part)) {
                return false;
            }
            Cells.setDouble(parts, at, part);
            rest = rest.minus(Dyadic.of(part));
        }
        return rest.signum() == 0;
    }
}
