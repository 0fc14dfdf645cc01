package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Writes plain values as SQL. Text stays text, whatever it holds. */
final class SqlLiterals {
    private static final int LONGEST_NUMBER = 18;

    private SqlLiterals() {}

    static boolean exist(LogicalType type) {
        return !LogicalTypeChecks.hasNested(
                type,
                part ->
                        !part.isAnyOf(LogicalTypeRoot.BOOLEAN, LogicalTypeRoot.ARRAY)
                                && !part.isAnyOf(
                                        LogicalTypeFamily.NUMERIC,
                                        LogicalTypeFamily.CHARACTER_STRING,
                                        LogicalTypeFamily.BINARY_STRING,
                                        LogicalTypeFamily.DATETIME));
    }

    /** SQL has no literal for an empty array, and none that keeps the sign of zero. */
    static boolean canWrite(@Nullable Object value) {
        if (value instanceof List) {
            return !((List<?>) value).isEmpty()
                    && ((List<?>) value).stream().allMatch(SqlLiterals::canWrite);
        }
        if (value instanceof LocalTime) {
            // Flink 1.20 drops the fraction of a TIME literal.
            return ((LocalTime) value).withNano(0).equals(value);
        }
        return !PlainValues.isFloatingPoint(value)
                || (Double.isFinite(((Number) requireNonNull(value)).doubleValue())
                        && !String.valueOf(value).equals("-0.0"));
    }

    /** A constant of exactly this type. */
    static String typed(@Nullable Object value, LogicalType type) {
        if (value instanceof List) {
            return ((List<?>) value)
                    .stream()
                            .map(element -> typed(element, type.getChildren().get(0)))
                            .collect(joining(", ", "ARRAY[", "]"));
        }
        return "CAST("
                + (value == null ? "NULL" : text(value))
                + " AS "
                + type.copy(true).asSerializableString()
                + ")";
    }

    /** A true literal where SQL has one, since type inference does not see through a cast. */
    static String bare(@Nullable Object value, LogicalType type) {
        return value instanceof Number || value instanceof Boolean
                ? ValueText.of(value)
                : value instanceof String ? text(value) : typed(value, type);
    }

    private static String text(Object value) {
        if (value instanceof Bytes || value instanceof Boolean) {
            return ValueText.of(value);
        } else if (value instanceof Number) {
            // The parser refuses a longer number, and Flink 1.20 some short decimals as text.
            String digits = ValueText.of(value);
            return digits.length() <= LONGEST_NUMBER && !PlainValues.isFloatingPoint(value)
                    ? digits
                    : "'" + digits + "'";
        } else if (value instanceof Instant) {
            return text(LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC));
        } else if (value instanceof LocalDateTime) {
            return "'"
                    + ((LocalDateTime) value).toLocalDate()
                    + " "
                    + DateTimeFormatter.ISO_LOCAL_TIME.format((LocalDateTime) value)
                    + "'";
        } else if (value instanceof LocalTime) {
            return "TIME '" + DateTimeFormatter.ISO_LOCAL_TIME.format((LocalTime) value) + "'";
        }
        return "'" + value.toString().replace("'", "''") + "'";
    }
}
