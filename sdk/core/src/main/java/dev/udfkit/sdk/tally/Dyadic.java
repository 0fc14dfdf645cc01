package dev.udfkit.sdk.tally;

import java.math.BigInteger;

/** A whole number times a power of two. Sums and products of finite doubles are such numbers. */
final class Dyadic {
    private static final int PRECISION = 53;

    /** The exponent of the smallest double. */
    private static final int LEAST_EXPONENT = -1074;

    final BigInteger significand;
    final int exponent;

    /** Drops zeros at the end, so that a tiny value costs nothing once it has left a sum. */
    Dyadic(BigInteger significand, int exponent) {
        int zeros = significand.getLowestSetBit();
        this.significand = zeros > 0 ? significand.shiftRight(zeros) : significand;
        this.exponent = zeros < 0 ? 0 : exponent + zeros;
    }

    static Dyadic of(long number) {
        return new Dyadic(BigInteger.valueOf(number), 0);
    }

    static Dyadic of(double finite) {
        int exponent = Math.getExponent(finite) - (PRECISION - 1);
        return new Dyadic(BigInteger.valueOf((long) Math.scalb(finite, -exponent)), exponent);
    }

    int signum() {
        return significand.signum();
    }

    Dyadic plus(Dyadic other) {
        int least = Math.min(exponent, other.exponent);
        return new Dyadic(
                significand
                        .shiftLeft(exponent - least)
                        .add(other.significand.shiftLeft(other.exponent - least)),
                least);
    }

    Dyadic minus(Dyadic other) {
        return plus(new Dyadic(other.significand.negate(), other.exponent));
    }

    Dyadic times(Dyadic other) {
        return new Dyadic(significand.multiply(other.significand), exponent + other.exponent);
    }

    /** The double nearest to this divided by another, with ties to even. NaN if that is zero. */
    double over(Dyadic divisor) {
        if (divisor.signum() == 0 || signum() == 0) {
            return divisor.signum() == 0 ? Double.NaN : 0;
        }
        BigInteger above = significand.abs();
        BigInteger below = divisor.significand.abs();
        // Two or three bits more than a double has. The last also tells if anything remains.
        int shift = PRECISION + 2 - (above.bitLength() - below.bitLength());
        BigInteger[] division =
                above.shiftLeft(Math.max(shift, 0))
                        .divideAndRemainder(below.shiftLeft(Math.max(-shift, 0)));
        long bits = division[0].longValue() | division[1].signum();
        return signum() * divisor.signum() * round(bits, exponent - divisor.exponent - shift);
    }

    private static double round(long bits, int exponent) {
        int length = Long.SIZE - Long.numberOfLeadingZeros(bits);
        int dropped = Math.max(length - PRECISION, LEAST_EXPONENT - exponent);
        if (dropped > length) {
            return 0;
        }
        long kept = bits >> dropped;
        long rest = bits - (kept << dropped);
        long half = 1L << (dropped - 1);
        boolean up = rest > half || (rest == half && kept % 2 == 1);
        return Math.scalb((double) (up ? kept + 1 : kept), exponent + dropped);
    }
}
