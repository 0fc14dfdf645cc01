package dev.udfkit.benchmarks.jobs;

import java.util.SplittableRandom;

/** A series of values, of which any can be made again in order to retract it. */
public enum Values {
    /** Numbers that take all eight bytes. */
    LONGS,
    /** Strings of 16 bytes. */
    STRINGS,
    /** The same, falling by random steps, so that the oldest value is the maximum. */
    FALLING_LONGS,
    FALLING_STRINGS,
    /** Numbers of up to 40 bits, whose keys differ in length. */
    FORTY_BITS,
    /** From 1 to 100,000, as BIGINT. */
    CENTS,
    /** The same with two decimals, as DOUBLE. */
    PRICES,
    /** From 0 to 19, as DOUBLE. */
    SMALL_COUNTS,
    /** Milliseconds since 1970, ten seconds apart and up to a minute out of order, as DOUBLE. */
    EPOCH_TIMES,
    /** From 1e-100 to 1e100, whose sums need far more than three doubles. */
    WIDE_RANGE,
    /** 10,000 names. Every third row goes through them in turn, and the rest favour a few. */
    PRODUCTS;

    private static final int NAMES = 10_000;

    Object at(long index) {
        SplittableRandom random = new SplittableRandom(index);
        switch (this) {
            case LONGS:
                return random.nextLong();
            case STRINGS:
                return text(random.nextLong());
            case FALLING_LONGS:
                return falling(index, random);
            case FALLING_STRINGS:
                return text(falling(index, random));
            case FORTY_BITS:
                return random.nextLong() >>> 24;
            case CENTS:
                return random.nextLong(1, 100_001);
            case PRICES:
                return random.nextInt(1, 100_001) / 100.0;
            case SMALL_COUNTS:
                return (double) random.nextInt(20);
            case EPOCH_TIMES:
                return (double) (1_700_000_000_000L + 10_000 * index + random.nextInt(60_000));
            case WIDE_RANGE:
                return Math.scalb(random.nextDouble(), random.nextInt(-332, 333));
            case PRODUCTS:
                double share = random.nextDouble();
                return "product-"
                        + (index % 3 == 0
                                ? index / 3 % NAMES
                                : (long) (NAMES * share * share * share));
        }
        throw new AssertionError(this);
    }

    private static long falling(long index, SplittableRandom random) {
        return Long.MAX_VALUE - (index << 20) - (random.nextLong() >>> 44);
    }

    private static String text(long number) {
        return Long.toHexString(number | Long.MIN_VALUE);
    }
}
