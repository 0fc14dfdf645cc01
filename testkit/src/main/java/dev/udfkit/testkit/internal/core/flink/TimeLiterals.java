package dev.udfkit.testkit.internal.core.flink;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Reads dates, times and intervals from java.time, java.sql, and ISO or SQL text. */
final class TimeLiterals {
    private static final int MILLISECONDS = 3;

    private TimeLiterals() {}

    /** Null if the literal is none of the forms known for the type. */
    static @Nullable Object read(Object literal, LogicalType type) {
        String text = literal instanceof String ? ((String) literal).replace(' ', 'T') : null;
        switch (type.getTypeRoot()) {
            case DATE:
                if (literal instanceof Date) {
                    return ((Date) literal).toLocalDate();
                }
                return text != null ? LocalDate.parse(text) : only(LocalDate.class, literal);
            case TIME_WITHOUT_TIME_ZONE:
                if (literal instanceof Time) {
                    return ((Time) literal).toLocalTime();
                }
                LocalTime time =
                        text != null ? LocalTime.parse(text) : only(LocalTime.class, literal);
                return time == null ? null : keeping(time, MILLISECONDS);
            case TIMESTAMP_WITHOUT_TIME_ZONE:
                LocalDateTime local =
                        literal instanceof Timestamp
                                ? ((Timestamp) literal).toLocalDateTime()
                                : text != null
                                        ? LocalDateTime.parse(text)
                                        : only(LocalDateTime.class, literal);
                return local == null ? null : keeping(local, LogicalTypeChecks.getPrecision(type));
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE:
                Instant instant = text != null ? Instant.parse(text) : only(Instant.class, literal);
                return instant == null
                        ? null
                        : keeping(instant, LogicalTypeChecks.getPrecision(type));
            case INTERVAL_DAY_TIME:
                Duration span = text != null ? Duration.parse(text) : only(Duration.class, literal);
                if (span != null && span.toNanosPart() % 1_000_000 != 0) {
                    throw new DateTimeException("finer than a millisecond");
                }
                return span;
            case INTERVAL_YEAR_MONTH:
                Period period = text != null ? Period.parse(text) : only(Period.class, literal);
                InternalFormat format = InternalFormat.of(type.copy(true));
                return period == null || !period.withYears(0).withMonths(0).isZero()
                        ? null
                        : format.read(format.write(period));
            default:
                return null;
        }
    }

    private static <T> @Nullable T only(Class<T> javaClass, Object literal) {
        return javaClass.isInstance(literal) ? javaClass.cast(literal) : null;
    }

    /** Up to precision 3 Flink stores milliseconds, and above it everything. */
    private static Object keeping(TemporalAccessor value, int precision) {
        if (precision <= MILLISECONDS && value.get(ChronoField.NANO_OF_SECOND) % 1_000_000 != 0) {
            throw new DateTimeException("finer than a millisecond");
        }
        return value;
    }
}
