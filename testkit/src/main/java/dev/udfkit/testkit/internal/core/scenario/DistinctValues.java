package dev.udfkit.testkit.internal.core.scenario;

import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Numbers the plain values of a type, so that different numbers give different values. */
public final class DistinctValues {
    private static final Instant EPOCH = Instant.parse("2020-01-01T00:00:00Z");
    private static final Pattern LAST_DIGITS = Pattern.compile("[0-9]+(?=[^0-9]*$)");

    private final boolean keepsForm;

    /**
     * @param keepsForm whether a text is the model with another number in it, or the number alone
     */
    public DistinctValues(boolean keepsForm) {
        this.keepsForm = keepsForm;
    }

    /** A type with few values repeats them, and one that cannot be made stays the model. */
    public @Nullable Object of(LogicalType type, @Nullable Object model, int number) {
        List<LogicalType> parts = type.getChildren();
        switch (type.getTypeRoot()) {
            case BOOLEAN:
                return number % 2 == 0;
            case TINYINT:
                return (byte) (number % Byte.MAX_VALUE + 1);
            case SMALLINT:
                return (short) (number % Short.MAX_VALUE + 1);
            case INTEGER:
                return number;
            case BIGINT:
                return (long) number;
            case FLOAT:
                return number / 4f;
            case DOUBLE:
                return number / 4d;
            case DECIMAL:
                return decimal(type, number);
            case CHAR:
            case VARCHAR:
                return text(type, keepsForm && model != null ? (String) model : "", number);
            case BINARY:
            case VARBINARY:
                return new Bytes(text(type, "", number).getBytes(StandardCharsets.UTF_8));
            case DATE:
                return LocalDate.ofEpochDay(number);
            case TIME_WITHOUT_TIME_ZONE:
                return LocalTime.MIDNIGHT.plusSeconds(number);
            case TIMESTAMP_WITHOUT_TIME_ZONE:
                return LocalDateTime.ofInstant(instant(number), ZoneOffset.UTC);
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE:
                return instant(number);
            case ARRAY:
                return Collections.singletonList(of(parts.get(0), null, number));
            case MAP:
                return Collections.singletonMap(
                        of(parts.get(0), null, number), of(parts.get(1), null, number));
            case MULTISET:
                return Collections.singletonMap(of(parts.get(0), null, number), 1);
            case ROW:
            case STRUCTURED_TYPE:
                List<@Nullable Object> fields = new ArrayList<>();
                for (int i = 0; i < parts.size(); i++) {
                    fields.add(
                            of(
                                    parts.get(i),
                                    model == null ? null : ((Struct) model).get(i),
                                    number));
                }
                return new Struct(fields);
            default:
                return model;
        }
    }

    private static Instant instant(int number) {
        return EPOCH.plus(Duration.ofMinutes(number));
    }

    private static BigDecimal decimal(LogicalType type, int number) {
        int scale = LogicalTypeChecks.getScale(type);
        BigDecimal limit =
                BigDecimal.ONE.movePointRight(LogicalTypeChecks.getPrecision(type) - scale);
        return BigDecimal.valueOf(number, Math.min(scale, 2))
                .remainder(limit)
                .setScale(scale, RoundingMode.DOWN);
    }

    /** The text with these in place of its last digits, if it has any. */
    static Optional<String> withDigits(String text, String digits) {
        Matcher last = LAST_DIGITS.matcher(text);
        return last.find() ? Optional.of(last.replaceFirst(digits)) : Optional.empty();
    }

    /** Without a model, eight digits, which also serve a function that parses numbers. */
    private static String text(LogicalType type, String model, int number) {
        String text =
                withDigits(model, String.valueOf(number)).orElse(model + (10_000_000 + number));
        int length = LogicalTypeChecks.getLength(type);
        return type.isAnyOf(LogicalTypeRoot.CHAR, LogicalTypeRoot.BINARY)
                ? StringUtils.rightPad(StringUtils.right(text, length), length)
                : StringUtils.right(text, length);
    }
}
