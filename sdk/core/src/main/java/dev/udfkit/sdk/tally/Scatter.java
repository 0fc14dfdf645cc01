package dev.udfkit.sdk.tally;

import org.jspecify.annotations.Nullable;

/**
 * The cells of n, Σx, Σy and Σxy, from which nΣxy - ΣxΣy is computed exactly. In doubles, that
 * difference would cancel the very digits that matter. Each is an offset from a tally's first cell,
 * which holds n.
 */
final class Scatter {
    private final int x;
    private final int y;
    private final int xy;

    Scatter(int x, int y, int xy) {
        this.x = x;
        this.y = y;
        this.xy = xy;
    }

    /**
     * The covariance, or null for too few rows.
     *
     * @param correction 0 for a population, and 1 for a sample
     */
    @Nullable Double covariance(byte[] cells, int first, int correction) {
        if (Cells.count(cells, first) <= correction) {
            return null;
        }
        double quick = covariance(Arithmetic.QUICK, cells, first, correction);
        return Double.isNaN(quick) && isFinite(cells, first)
                ? covariance(Arithmetic.EXACT, cells, first, correction)
                : quick;
    }

    <N> N in(Arithmetic<N> arithmetic, byte[] cells, int first) {
        return arithmetic.difference(
                arithmetic.of(Cells.count(cells, first)),
                arithmetic.sum(cells, first + xy),
                arithmetic.sum(cells, first + x),
                arithmetic.sum(cells, first + y));
    }

    boolean isFinite(byte[] cells, int first) {
        return ExactSums.isFinite(cells, first + x) && ExactSums.isFinite(cells, first + y);
    }

    private <N> double covariance(
            Arithmetic<N> arithmetic, byte[] cells, int first, int correction) {
        long count = Cells.count(cells, first);
        return arithmetic.quotient(
                in(arithmetic, cells, first),
                arithmetic.product(arithmetic.of(count), arithmetic.of(count - correction)));
    }
}
