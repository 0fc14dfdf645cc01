package dev.udfkit.sdk.tally;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds each numeric tally to exact decimal arithmetic, through retractions and merges. */
class SumsPropertyTest {
    private static final int RUNS = 25;
    private static final int STEPS = 40;

    enum Doubles {
        PRICES(random -> random.nextInt(100_000) / 100.0),
        EPOCH_TIMES(random -> 1.7e12 + random.nextInt(1000)),
        NEARLY_EQUAL(random -> 0.1 + random.nextInt(3) * Math.ulp(0.1)),
        GAUSSIAN(Random::nextGaussian),
        /** Sums of these often lie halfway between two doubles, or just beside that. */
        POWERS_OF_TWO(
                random ->
                        signed(
                                random,
                                Math.scalb(1.0, -53 * random.nextInt(4) - random.nextInt(3)))),
        FROM_1E_MINUS_300_TO_1E300(
                random -> signed(random, Math.pow(10, random.nextDouble(-300, 300)))),
        OUTLIERS(
                random ->
                        random.nextInt(6) == 0 ? signed(random, 1e17) : random.nextInt(400) / 10.0),
        TINY(
                random ->
                        signed(
                                random,
                                Math.scalb(random.nextDouble(), random.nextInt(-1074, -380)))),
        SUBNORMAL(random -> random.nextInt(-9, 10) * Double.MIN_VALUE),
        HUGE(random -> signed(random, Double.MAX_VALUE / random.nextInt(1, 4)));

        @SuppressWarnings("ImmutableEnumChecker")
        final ToDoubleFunction<Random> next;

        Doubles(ToDoubleFunction<Random> next) {
            this.next = next;
        }

        private static double signed(Random random, double value) {
            return random.nextBoolean() ? value : -value;
        }
    }

    private record Pair(double x, double y, BigDecimal exactX, BigDecimal exactY) {
        Pair(double x, double y) {
            this(x, y, new BigDecimal(x), new BigDecimal(y));
        }
    }

    private final Probe probe = new Probe();
    private final Random random = new Random(7919);

    @ParameterizedTest
    @EnumSource
    void sumsOfDoublesAreRoundedOnce(Doubles values) {
        DoubleSum xs = probe.tallies().doubleSum("xs");
        DoubleSum products = probe.tallies().doubleSum("products");

        exercise(
                values,
                (group, pair) -> {
                    xs.add(group, pair.x);
                    products.addProduct(group, pair.x, pair.y);
                },
                (group, rows) -> {
                    BigDecimal x = sum(rows, Pair::exactX);
                    BigDecimal xy = sum(rows, pair -> pair.exactX.multiply(pair.exactY));
                    long divisor = random.nextLong() >> random.nextInt(64);
                    assertNearest(xs.get(group), x, BigDecimal.ONE);
                    assertNearest(products.get(group), xy, BigDecimal.ONE);
                    assertNearest(xs.dividedBy(group, divisor), x, BigDecimal.valueOf(divisor));
                    assertNearest(products.dividedBy(group, xs), xy, x);
                });
    }

    @ParameterizedTest
    @EnumSource
    void momentsAreRoundedOnce(Doubles values) {
        Moments moments = probe.tallies().moments("moments");
        Comoments pairs = probe.tallies().comoments("pairs");

        exercise(
                values,
                (group, pair) -> {
                    moments.add(group, pair.x);
                    pairs.add(group, pair.x, pair.y);
                },
                (group, rows) -> {
                    BigDecimal n = BigDecimal.valueOf(rows.size());
                    BigDecimal population = n.multiply(n);
                    BigDecimal sample = population.subtract(n);
                    BigDecimal xx = scatter(rows, Pair::exactX, Pair::exactX);
                    BigDecimal yy = scatter(rows, Pair::exactY, Pair::exactY);
                    BigDecimal xy = scatter(rows, Pair::exactX, Pair::exactY);
                    assertThat(moments.count(group))
                            .isEqualTo(pairs.count(group))
                            .isEqualTo(rows.size());
                    assertNearest(moments.mean(group), sum(rows, Pair::exactX), n);
                    assertNearest(moments.populationVariance(group), xx, population);
                    assertNearest(moments.sampleVariance(group), xx, sample);
                    assertNearest(pairs.populationCovariance(group), xy, population);
                    assertNearest(pairs.sampleCovariance(group), xy, sample);
                    assertNearest(pairs.slope(group), xy, xx);
                    assertCorrelation(pairs.correlation(group), xy, xx.multiply(yy));
                });
    }

    @Test
    void nansAndInfinitiesLeaveWithTheirRows() {
        double[] pool = {
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            0,
            1,
            -2,
            3,
            4,
            5,
            6,
            7,
            8
        };
        DoubleSum xs = probe.tallies().doubleSum("xs");
        DoubleSum products = probe.tallies().doubleSum("products");
        Moments moments = probe.tallies().moments("moments");

        for (int run = 0; run < 20 * RUNS; run++) {
            probe.exercise(
                    random,
                    8,
                    () -> new double[] {pool[random.nextInt(12)], pool[random.nextInt(12)]},
                    (group, row) -> {
                        xs.add(group, row[0]);
                        products.addProduct(group, row[0], row[1]);
                        moments.add(group, row[0]);
                    },
                    (group, rows) -> {
                        // Doubles are exact for small whole numbers.
                        Double x = rows.stream().map(row -> row[0]).reduce(0.0, Double::sum);
                        Double xy =
                                rows.stream().map(row -> row[0] * row[1]).reduce(0.0, Double::sum);
                        assertThat((Object) xs.get(group)).isEqualTo(x);
                        assertThat((Object) products.get(group)).isEqualTo(xy);
                        assertThat(unsigned(products.dividedBy(group, xs)))
                                .isEqualTo(x == 0 ? null : unsigned(xy / x));
                        assertThat(Objects.equals(moments.populationVariance(group), Double.NaN))
                                .isEqualTo(!Double.isFinite(x));
                    });
        }
    }

    @Test
    void wholeNumbersNeverWrap() {
        long[] edges = {Long.MAX_VALUE, Long.MIN_VALUE, -1, 0, 1, 1L << 32, 1L << 31};
        Count count = probe.tallies().count("count");
        LongSum xs = probe.tallies().longSum("xs");
        LongSum products = probe.tallies().longSum("products");
        Supplier<BigInteger> numbers =
                () ->
                        BigInteger.valueOf(
                                random.nextBoolean()
                                        ? edges[random.nextInt(edges.length)]
                                        : random.nextLong() >> random.nextInt(64));

        for (int run = 0; run < 10 * RUNS; run++) {
            probe.exercise(
                    random,
                    12,
                    () -> List.of(numbers.get(), numbers.get()),
                    (group, row) -> {
                        count.add(group);
                        xs.add(group, row.get(0).longValue());
                        products.addProduct(group, row.get(0).longValue(), row.get(1).longValue());
                    },
                    (group, rows) -> {
                        BigInteger x = sum(rows, row -> new BigDecimal(row.get(0))).toBigInteger();
                        BigDecimal xy =
                                sum(rows, row -> new BigDecimal(row.get(0).multiply(row.get(1))));
                        assertThat(count.get(group)).isEqualTo(rows.size());
                        assertThat(products.getExact(group)).isEqualTo(xy.toBigInteger());
                        if (x.bitLength() < Long.SIZE) {
                            assertThat(xs.get(group)).isEqualTo(x.longValue());
                        } else {
                            assertThatThrownBy(() -> xs.get(group))
                                    .isInstanceOf(ArithmeticException.class)
                                    .hasMessageContaining("'xs'");
                        }
                    });
        }
    }

    @Test
    void decimalsLoseNoDigitAndKeepNoScale() {
        DecimalSum sum = probe.tallies().decimalSum("sum");

        for (int run = 0; run < RUNS; run++) {
            probe.exercise(
                    random,
                    STEPS,
                    () -> BigDecimal.valueOf(random.nextLong(), random.nextInt(-300, 300)),
                    (group, value) -> sum.addProduct(group, value, value.add(BigDecimal.ONE)),
                    (group, rows) -> {
                        BigDecimal exact = sum(rows, value -> value.multiply(value).add(value));
                        assertThat(sum.get(group))
                                .isEqualTo(
                                        new BigDecimal(exact.stripTrailingZeros().toPlainString()));
                    });
        }
    }

    @Test
    void theJudgeRefusesANeighbourAndATieToOdd() {
        BigDecimal three = BigDecimal.valueOf(3);
        BigDecimal tie = BigDecimal.ONE.add(new BigDecimal(Math.ulp(1.0) / 2));

        assertNearest(1.0 / 3, BigDecimal.ONE, three);
        assertNearest(1.0, tie, BigDecimal.ONE);
        assertThatThrownBy(() -> assertNearest(Math.nextUp(1.0 / 3), BigDecimal.ONE, three))
                .isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> assertNearest(Math.nextUp(1.0), tie, BigDecimal.ONE))
                .isInstanceOf(AssertionError.class);
    }

    private void exercise(
            Doubles values,
            BiConsumer<Tallies, Pair> adder,
            BiConsumer<Tallies, List<Pair>> judge) {
        for (int run = 0; run < Integer.getInteger("udfkit.runs", RUNS); run++) {
            probe.exercise(
                    random,
                    1 + run % STEPS,
                    () ->
                            new Pair(
                                    values.next.applyAsDouble(random),
                                    values.next.applyAsDouble(random)),
                    adder,
                    judge);
        }
    }

    private static @Nullable Object unsigned(@Nullable Double value) {
        return value == null ? null : (Object) (value + 0.0);
    }

    private static <R> BigDecimal sum(List<R> rows, Function<R, BigDecimal> term) {
        return rows.stream().map(term).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static BigDecimal scatter(
            List<Pair> rows, Function<Pair, BigDecimal> a, Function<Pair, BigDecimal> b) {
        return sum(rows, pair -> a.apply(pair).multiply(b.apply(pair)))
                .multiply(BigDecimal.valueOf(rows.size()))
                .subtract(sum(rows, a).multiply(sum(rows, b)));
    }

    private static void assertCorrelation(@Nullable Double actual, BigDecimal xy, BigDecimal xxyy) {
        if (xxyy.signum() == 0) {
            assertThat(actual).isNull();
            return;
        }
        double square = xy.multiply(xy).divide(xxyy, MathContext.DECIMAL128).doubleValue();
        double expected = xy.signum() * Math.sqrt(square);
        assertThat(actual).isCloseTo(expected, within(Math.ulp(expected))).isBetween(-1.0, 1.0);
    }

    /** No other double is nearer to the quotient, and of two that are as near, this is the even. */
    private static void assertNearest(@Nullable Double actual, BigDecimal above, BigDecimal below) {
        if (below.signum() == 0) {
            assertThat(actual).isNull();
            return;
        }
        assertThat(actual).isNotNull().isNotNaN();
        BigDecimal error = above.subtract(exactly(actual).multiply(below)).abs();
        boolean even = Double.doubleToLongBits(actual) % 2 == 0;
        for (double neighbour : new double[] {Math.nextDown(actual), Math.nextUp(actual)}) {
            int order = error.compareTo(above.subtract(exactly(neighbour).multiply(below)).abs());
            assertThat(order < 0 || (order == 0 && even))
                    .withFailMessage(() -> neighbour + " is better than " + actual)
                    .isTrue();
        }
    }

    /** Rounding takes infinity for the power of two after the largest double. */
    private static BigDecimal exactly(double value) {
        return Double.isInfinite(value)
                ? new BigDecimal(Math.signum(value) * 2)
                        .multiply(new BigDecimal(Math.scalb(1.0, 1023)))
                : new BigDecimal(value);
    }
}
