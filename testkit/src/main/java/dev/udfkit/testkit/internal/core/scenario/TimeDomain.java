package dev.udfkit.testkit.internal.core.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.InternalFormat;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Dates, times, timestamps and intervals of one type, each made from a point in time. */
final class TimeDomain implements RangeDomain.Line {
    private static final List<Instant> BOUNDARIES =
            Stream.concat(
                            Stream.of(
                                            "0001-01-01T00:00:00Z",
                                            "1969-12-31T23:59:59.999999999Z",
                                            "2038-01-19T03:14:08Z",
                                            "9999-12-31T23:59:59.999999999Z")
                                    .map(Instant::parse),
                            RareTimes.ALL.stream())
                    .collect(toList());
    private static final long DAY = Duration.ofDays(1).toSeconds();

    private final LogicalType type;

    /** Seconds between neighbouring simple values. */
    private final long unit;

    private final List<Object> ladder;

    TimeDomain(LogicalType type) {
        this.type = type;
        unit = type.isAnyOf(LogicalTypeRoot.DATE, LogicalTypeRoot.INTERVAL_YEAR_MONTH) ? DAY : 1;
        ladder =
                LongStream.range(0, 3)
                        .mapToObj(units -> fit(Instant.ofEpochSecond(units * unit)))
                        .collect(toList());
    }

    @Override
    public Object draw(Draw draw) {
        if (draw.wild && draw.oneIn(2)) {
            return fit(
                    draw.oneIn(2)
                            ? draw.pick(BOUNDARIES)
                            : Instant.ofEpochSecond(
                                    draw.random.nextInt(), draw.random.nextInt(1_000_000_000)));
        }
        long seconds = (draw.oneIn(2) ? draw.between(0, 9) : draw.between(-100, 1000)) * unit;
        return fit(
                Instant.ofEpochSecond(
                        seconds + (draw.oneIn(6) ? draw.between(1, 3) * DAY : 0),
                        draw.oneIn(4) ? 500_000_000 : 0));
    }

    @Override
    public List<?> simpler(Object value) {
        return Domain.before(ladder, value);
    }

    @Override
    public List<?> landmarks() {
        return BOUNDARIES.stream().map(this::fit).distinct().collect(toList());
    }

    /** In milliseconds. */
    @Override
    public BigDecimal position(Object value) {
        if (value instanceof Duration) {
            return BigDecimal.valueOf(((Duration) value).toMillis());
        } else if (value instanceof Period) {
            return BigDecimal.valueOf(((Period) value).toTotalMonths() * DAY * 1000);
        }
        Temporal time =
                value instanceof LocalDate ? ((LocalDate) value).atStartOfDay() : (Temporal) value;
        Temporal origin =
                time instanceof Instant
                        ? Instant.EPOCH
                        : time instanceof LocalTime
                                ? LocalTime.MIN
                                : LocalDate.EPOCH.atStartOfDay();
        return BigDecimal.valueOf(ChronoUnit.MILLIS.between(origin, time));
    }

    @Override
    public Object at(BigDecimal position) {
        return type.is(LogicalTypeRoot.INTERVAL_DAY_TIME)
                ? Duration.ofMillis(position.longValue())
                : fit(Instant.ofEpochMilli(position.longValue()));
    }

    private Object fit(Instant instant) {
        switch (type.getTypeRoot()) {
            case DATE:
                return LocalDate.ofInstant(instant, ZoneOffset.UTC);
            case TIME_WITHOUT_TIME_ZONE:
                return LocalTime.ofInstant(
                        truncate(instant, Math.min(3, LogicalTypeChecks.getPrecision(type))),
                        ZoneOffset.UTC);
            case TIMESTAMP_WITHOUT_TIME_ZONE:
                return LocalDateTime.ofInstant(
                        truncate(instant, LogicalTypeChecks.getPrecision(type)), ZoneOffset.UTC);
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE:
                return truncate(instant, LogicalTypeChecks.getPrecision(type));
            case INTERVAL_DAY_TIME:
                return Duration.ofMillis(instant.toEpochMilli() % Duration.ofDays(99).toMillis());
            case INTERVAL_YEAR_MONTH:
                InternalFormat format = InternalFormat.of(type);
                return requireNonNull(format.read((int) (instant.getEpochSecond() / DAY % 1200)));
            default:
                throw new AssertionError(
                        "Flink cannot pass a value of type " + type + " to a function.");
        }
    }

    private static Instant truncate(Instant instant, int precision) {
        return instant.minusNanos(
                instant.get(ChronoField.NANO_OF_SECOND) % (int) Math.pow(10, 9 - precision));
    }
}
