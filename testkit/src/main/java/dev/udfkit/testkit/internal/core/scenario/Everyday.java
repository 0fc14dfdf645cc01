package dev.udfkit.testkit.internal.core.scenario;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.Opaque;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * Tells everyday rows from odd ones. They have no NULL: small positive numbers, plain text or what
 * the code itself asks for, times of this century, and collections that are not empty and equally
 * long.
 */
public final class Everyday {
    private static final int SMALL = 1000;
    private static final double LEAST_FRACTION = 0.01;
    private static final int LONGEST_TEXT = 1000;
    private static final int SHORTEST_CODE = 4;
    private static final int FIRST_YEAR = 2000;

    /** After so many years the days of the week repeat. */
    private static final int CYCLE = 28;

    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,30}(\\.\\d{1,30})?");
    private static final Pattern YEAR_OR_DAY =
            Pattern.compile("20\\d\\d((0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])?)?");
    private static final Pattern ODD_TEXT =
            Pattern.compile(
                    "(?s)[^\\p{L}\\p{N}]*|\\s.*|.*\\s|.*[\\p{Cc}\\p{M}\\x{10000}-\\x{10FFFF}].*|null"
                            + "|[{\\[].*[:,\\[](null|0[,}\\]]|-\\d|\"\"|\\[]|\\{}).*");

    private final Signature signature;
    private final Options options;
    private final CodeConstants constants;
    private final ClassLoader loader;

    public Everyday(Target target, Options options) {
        this(target, options, new CodeConstants(target.subject().code()));
    }

    Everyday(Target target, Options options, CodeConstants constants) {
        this.signature = target.signature();
        this.options = options;
        this.constants = constants;
        this.loader = target.subject().classLoader();
    }

    public boolean holds(Scenario scenario) {
        return scenario.addedRows().stream()
                .allMatch(row -> nearest(row).filter(row::equals).isPresent());
    }

    /**
     * The row with an everyday value for each odd one. Empty if one has nothing to start from, as a
     * NULL.
     */
    public Optional<Struct> nearest(Struct row) {
        // State that expires between two rows of a key is no everyday matter.
        if (signature.call().isPresent()
                && Objects.equals(row.get(ProcessCall.EVENT), ProcessCall.ELAPSE)) {
            return Optional.empty();
        }

        int length =
                row.fields().stream()
                        .filter(List.class::isInstance)
                        .mapToInt(list -> ((List<?>) list).size())
                        .min()
                        .orElse(0);
        // A RAW list cannot be cut to the length of the others.
        if (row.fields().stream()
                        .filter(Opaque.class::isInstance)
                        .flatMap(raw -> ((Opaque) raw).elements().stream())
                        .map(List::size)
                        .distinct()
                        .count()
                > 1) {
            return Optional.empty();
        }
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            Object value = row.get(i);
            Object near =
                    isGiven(i, value)
                            ? value
                            : near(
                                    value instanceof List
                                            ? ((List<?>) value).subList(0, length)
                                            : value,
                                    signature.arguments().get(i).logicalType());
            if (near == null
                    || (near instanceof Bytes
                            && options.get(Options.INPUTS).containsKey(i)
                            && !isGiven(i, near))) {
                return Optional.empty();
            }
            values.add(near);
        }
        return Optional.of(new Struct(values));
    }

    /** What the user has named is what the function gets every day. */
    private boolean isGiven(int position, @Nullable Object value) {
        Input input = options.get(Options.INPUTS).get(position);
        if (input == null) {
            return signature.literals().containsKey(position);
        }
        DataType type = signature.argumentTypes().get(position);
        return input.form() != Input.Form.SAMPLES
                || input.literals().stream()
                        .anyMatch(
                                sample ->
                                        Objects.equals(
                                                Literals.exact(loader).read(sample, type), value));
    }

    private @Nullable Object near(@Nullable Object value, LogicalType type) {
        List<LogicalType> parts = type.getChildren();
        if (value instanceof Struct) {
            List<@Nullable Object> fields = ((Struct) value).fields();
            return allOf(fields.size(), i -> near(fields.get(i), parts.get(i)))
                    .map(Struct::new)
                    .orElse(null);
        } else if (value instanceof List) {
            List<?> elements = (List<?>) value;
            return allOf(elements.size(), i -> near(elements.get(i), parts.get(0))).orElse(null);
        } else if (value instanceof Map) {
            return nearMap((Map<?, ?>) value, parts);
        } else if (value instanceof Number) {
            return isUsual((Number) value)
                    ? value
                    : new NumberDomain(type, List.of()).fit(small((Number) value));
        } else if (value instanceof String) {
            return isPlain((String) value)
                    ? value
                    : new TextDomain(type, List.of()).fit(plain((String) value));
        } else if (value instanceof Instant) {
            return ((OffsetDateTime) inThisCentury(((Instant) value).atOffset(ZoneOffset.UTC)))
                    .toInstant();
        } else if (value instanceof LocalDate || value instanceof LocalDateTime) {
            return inThisCentury((Temporal) value);
        }
        return isEmptyOrNegative(value) ? null : value;
    }

    private @Nullable Object nearMap(Map<?, ?> map, List<LogicalType> parts) {
        Map<@Nullable Object, @Nullable Object> near = new LinkedHashMap<>();
        map.forEach(
                (key, value) ->
                        near.put(
                                near(key, parts.get(0)),
                                parts.size() > 1 ? near(value, parts.get(1)) : value));
        return near.isEmpty() || near.containsKey(null) || near.containsValue(null) ? null : near;
    }

    private static Optional<List<@Nullable Object>> allOf(
            int size, IntFunction<@Nullable Object> part) {
        List<@Nullable Object> parts = IntStream.range(0, size).mapToObj(part).collect(toList());
        return Optional.of(parts).filter(all -> size > 0 && !all.contains(null));
    }

    /** Besides small ones, what the code names, and times of this century. */
    private boolean isUsual(Number number) {
        double size = number.doubleValue();
        return (size >= LEAST_FRACTION && size <= SMALL)
                || YEAR_OR_DAY.matcher(number.toString()).matches()
                || (number instanceof Long
                        && DoubleStream.of(size, size / 1000)
                                .anyMatch(seconds -> seconds > 1e9 && seconds < 2e9))
                || (size > SMALL
                        && size < SMALL * SMALL
                        && constants.numbers().stream()
                                .anyMatch(named -> Math.abs(named.doubleValue() - size) <= 1));
    }

    private static BigDecimal small(Number number) {
        return BigDecimal.valueOf(1 + Math.floorMod(-number.longValue(), 9));
    }

    /**
     * Digits such as a postcode's are no amount. The code tells that by their pattern or their
     * length.
     */
    private boolean isACode(String text) {
        return StringUtils.isNumeric(text)
                && text.length() >= SHORTEST_CODE
                && (constants.texts().stream()
                                .anyMatch(named -> named.contains("\\d") || named.contains("0-9"))
                        || constants.numbers().stream()
                                .anyMatch(named -> named.doubleValue() == text.length()));
    }

    private boolean isPlain(String text) {
        if (isACode(text)) {
            return true;
        }
        return NUMBER.matcher(text).matches()
                ? isUsual(
                        text.length() < 19 && !text.contains(".")
                                ? (Number) Long.valueOf(text)
                                : (Number) Double.valueOf(text))
                : text.length() <= LONGEST_TEXT
                        && (!ODD_TEXT.matcher(text).matches()
                                || (!text.isBlank() && constants.texts().contains(text)));
    }

    private static String plain(String odd) {
        return NUMBER.matcher(odd).matches() ? small(new BigDecimal(odd)).toString() : "a";
    }

    private static Temporal inThisCentury(Temporal time) {
        int year = time.get(ChronoField.YEAR);
        return year >= FIRST_YEAR && year < FIRST_YEAR + 100
                ? time
                : time.with(ChronoField.YEAR, FIRST_YEAR + Math.floorMod(year - FIRST_YEAR, CYCLE));
    }

    private static boolean isEmptyOrNegative(@Nullable Object value) {
        return (value instanceof Bytes && ((Bytes) value).toArray().length == 0)
                || (value instanceof Duration && ((Duration) value).compareTo(Duration.ZERO) <= 0)
                || (value instanceof Period && ((Period) value).toTotalMonths() <= 0)
                || (value instanceof Opaque && ((Opaque) value).isEmpty());
    }
}
