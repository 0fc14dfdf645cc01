package dev.udfkit.testkit.internal.core.scenario;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.value.Misfit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * Numbers of one type. Unless the draw is wild they are small multiples of a quarter, whose sums
 * and squares are exact in floating point, in any order.
 */
final class NumberDomain implements RangeDomain.Line {
    /** Around the ends of the caches of boxed values and of the narrow types. */
    private static final List<Integer> MIDDLE =
            List.of(100, 127, 128, 200, 255, 256, 1000, -128, -129, -1000);

    private static final List<Long> WIDE =
            List.of(
                    32_767L,
                    32_768L,
                    65_536L,
                    1L << 24 | 1,
                    (long) Integer.MAX_VALUE,
                    1L << 31,
                    1L << 32,
                    1L << 53 | 1,
                    1_700_000_000_000L);
    private static final long LARGE_PRIME = (1L << 61) - 1;
    private static final BigDecimal QUARTER = new BigDecimal("0.25");
    private static final BigDecimal TAME_LIMIT = BigDecimal.valueOf(1_000_000);

    /**
     * A decimal this wide stands for "any number", and no sum of its largest values can be held.
     */
    private static final int UNBOUNDED_PRECISION = 28;

    private final LogicalType type;
    private final List<BigDecimal> constants;
    private final int scale;
    private final BigDecimal least;
    private final BigDecimal most;
    private final List<Object> ladder = new ArrayList<>();

    NumberDomain(LogicalType type, List<BigDecimal> constants) {
        this.type = type;
        this.constants = constants;
        if (type.is(LogicalTypeRoot.DECIMAL)) {
            int precision = LogicalTypeChecks.getPrecision(type);
            scale = LogicalTypeChecks.getScale(type);
            int wholeDigits =
                    precision < UNBOUNDED_PRECISION
                            ? precision - scale
                            : Math.min(precision - scale, 8);
            most =
                    BigDecimal.ONE
                            .movePointRight(wholeDigits)
                            .subtract(BigDecimal.ONE.movePointLeft(scale));
            least = most.negate();
        } else {
            scale = type.is(LogicalTypeFamily.APPROXIMATE_NUMERIC) ? 9 : 0;
            int bits =
                    type.is(LogicalTypeRoot.TINYINT)
                            ? 7
                            : type.is(LogicalTypeRoot.SMALLINT)
                                    ? 15
                                    : type.is(LogicalTypeRoot.INTEGER) ? 31 : 63;
            least = new BigDecimal(BigInteger.ONE.shiftLeft(bits).negate());
            most = least.negate().subtract(BigDecimal.ONE);
        }
        Stream.of(0, 1, 2, 3, -1)
                .map(simple -> fit(BigDecimal.valueOf(simple)))
                .distinct()
                .forEach(ladder::add);
    }

    @Override
    public Object draw(Draw draw) {
        if (type.is(LogicalTypeFamily.APPROXIMATE_NUMERIC) && draw.oneIn(20)) {
            return type.is(LogicalTypeRoot.FLOAT) ? (Object) (-0.0f) : (Object) (-0.0);
        }
        return fit(draw.wild && !draw.oneIn(3) ? wild(draw) : tame(draw));
    }

    @Override
    public Object near(Object value, Draw draw) {
        BigDecimal number = new BigDecimal(value.toString());
        return fit(draw.oneIn(2) ? number.negate() : number.subtract(BigDecimal.ONE));
    }

    @Override
    public List<?> simpler(Object value) {
        List<Object> simpler = Domain.before(ladder, value);
        BigDecimal number = new BigDecimal(value.toString());
        BigDecimal fraction = number.remainder(BigDecimal.ONE);
        if (fraction.signum() != 0 && fraction.compareTo(number) != 0) {
            simpler.add(fit(fraction));
        }
        if (number.abs().compareTo(BigDecimal.valueOf(4)) > 0) {
            simpler.add(fit(number.divideToIntegralValue(BigDecimal.valueOf(2))));
        }
        return simpler;
    }

    @Override
    public List<?> landmarks() {
        Stream<BigDecimal> sizes =
                Stream.concat(Stream.of(0, 1, 0.1, 0.5, 128, LARGE_PRIME), WIDE.stream())
                        .map(size -> new BigDecimal(size.toString()));
        return Stream.concat(
                        sizes.flatMap(size -> Stream.of(size, size.negate())),
                        Stream.of(least, most))
                .map(this::fit)
                .distinct()
                .collect(toList());
    }

    @Override
    public BigDecimal position(Object value) {
        if (!Double.isFinite(((Number) value).doubleValue())) {
            throw new Misfit("a range needs finite ends");
        }
        return new BigDecimal(value.toString());
    }

    @Override
    public Object at(BigDecimal position) {
        return ofType(
                type.is(LogicalTypeRoot.DECIMAL)
                        ? position.setScale(scale, RoundingMode.DOWN)
                        : position);
    }

    private BigDecimal tame(Draw draw) {
        if (draw.tenths && scale > 0) {
            return BigDecimal.valueOf(draw.between(1, 99), 1);
        }
        if (!constants.isEmpty() && draw.oneIn(5)) {
            BigDecimal constant = draw.pick(constants).setScale(0, RoundingMode.HALF_UP);
            if (constant.abs().compareTo(TAME_LIMIT) <= 0) {
                return constant.add(BigDecimal.valueOf(draw.between(-1, 1)));
            }
        }
        int whole =
                draw.oneIn(6)
                        ? draw.pick(MIDDLE)
                        : draw.oneIn(4) ? draw.between(-1000, 1000) : draw.between(-3, 9);
        int quarters = scale == 0 || !draw.oneIn(3) ? 0 : scale == 1 ? 2 : draw.between(1, 3);
        return BigDecimal.valueOf(whole).add(QUARTER.multiply(BigDecimal.valueOf(quarters)));
    }

    private BigDecimal wild(Draw draw) {
        BigDecimal magnitude;
        switch (draw.random.nextInt(5)) {
            case 0:
                return draw.oneIn(2) ? least : most;
            case 1:
                magnitude = BigDecimal.valueOf(draw.pick(WIDE));
                break;
            case 2:
                magnitude =
                        BigDecimal.valueOf(
                                draw.between(1, 9), draw.oneIn(2) ? scale : Math.min(scale, 1));
                break;
            case 3:
                magnitude = constants.isEmpty() ? BigDecimal.ONE : draw.pick(constants);
                break;
            default:
                magnitude =
                        BigDecimal.valueOf(draw.random.nextLong() >>> draw.between(1, 63), scale);
        }
        return draw.oneIn(4) ? magnitude.negate() : magnitude;
    }

    Object fit(BigDecimal number) {
        return ofType(number.max(least).min(most).setScale(scale, RoundingMode.DOWN));
    }

    private Object ofType(BigDecimal fitted) {
        switch (type.getTypeRoot()) {
            case TINYINT:
                return fitted.byteValue();
            case SMALLINT:
                return fitted.shortValue();
            case INTEGER:
                return fitted.intValue();
            case BIGINT:
                return fitted.longValue();
            case FLOAT:
                return fitted.floatValue();
            case DOUBLE:
                return fitted.doubleValue();
            default:
                return fitted;
        }
    }
}
