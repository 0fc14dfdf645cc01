package dev.udfkit.sdk.tally;

/**
 * A way to compute with exact sums and round the result once. A formula is written once against
 * this, tried in {@link #QUICK}, and repeated in {@link #EXACT} if that gives NaN. Where both give
 * a number, it is the same.
 *
 * @param <N> a number
 */
interface Arithmetic<N> {
    /** Gives NaN unless it can prove how the result rounds. */
    Arithmetic<Expansion> QUICK =
            new Arithmetic<>() {
                @Override
                public Expansion of(long number) {
                    return Expansion.of(number);
                }

                @Override
                public Expansion sum(byte[] cells, int cell) {
                    return Expansion.read(cells, cell);
                }

                @Override
                public Expansion product(Expansion a, Expansion b) {
                    Expansion product = new Expansion();
                    product.addProduct(a, b, 1);
                    return product;
                }

                @Override
                public Expansion difference(Expansion a, Expansion b, Expansion c, Expansion d) {
                    Expansion difference = product(a, b);
                    difference.addProduct(c, d, -1);
                    return difference;
                }

                @Override
                public double quotient(Expansion dividend, Expansion divisor) {
                    return dividend.over(divisor);
                }
            };

    /** Leaves out NaN and the infinities, and gives NaN only for a divisor of zero. */
    Arithmetic<Dyadic> EXACT =
            new Arithmetic<>() {
                @Override
                public Dyadic of(long number) {
                    return Dyadic.of(number);
                }

                @Override
                public Dyadic sum(byte[] cells, int cell) {
                    return WideSum.read(cells, cell).finite();
                }

                @Override
                public Dyadic product(Dyadic a, Dyadic b) {
                    return a.times(b);
                }

                @Override
                public Dyadic difference(Dyadic a, Dyadic b, Dyadic c, Dyadic d) {
                    return a.times(b).minus(c.times(d));
                }

                @Override
                public double quotient(Dyadic dividend, Dyadic divisor) {
                    return dividend.over(divisor);
                }
            };

    N of(long number);

    /** The sum in a cell. */
    N sum(byte[] cells, int cell);

    N product(N a, N b);

    /** {@code a * b - c * d}. */
    N difference(N a, N b, N c, N d);

    /** The double that is nearest to the quotient, with ties to even. */
    double quotient(N dividend, N divisor);
}
