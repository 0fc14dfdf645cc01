package dev.udfkit.testkit.internal.core.value;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks inside nested plain values. */
public final class PlainValues {
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    private PlainValues() {}

    /** Every value that has no parts, NULLs included. */
    public static Stream<@Nullable Object> leaves(@Nullable Object value) {
        if (value instanceof Struct) {
            return leaves(((Struct) value).fields());
        } else if (value instanceof Bag) {
            return leaves(((Bag) value).rows());
        } else if (value instanceof Map) {
            Map<?, ?> map = (Map<?, ?>) value;
            return Stream.concat(leaves(map.keySet()), leaves(map.values()));
        } else if (value instanceof Collection) {
            return ((Collection<?>) value).stream().flatMap(PlainValues::leaves);
        }
        return Stream.of(value);
    }

    /**
     * The largest absolute value among the numbers that pass the test, or 0. Only finite ones
     * count.
     */
    public static double magnitude(@Nullable Object value, Predicate<Object> test) {
        return leaves(value)
                .filter(leaf -> leaf instanceof Number && test.test(leaf))
                .mapToDouble(leaf -> Math.abs(((Number) leaf).doubleValue()))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    }

    public static boolean isFloatingPoint(@Nullable Object value) {
        return value instanceof Double || value instanceof Float;
    }

    /** How much output a value may ask for: its largest number, span of time or text. */
    public static double size(@Nullable Object value) {
        return leaves(value).mapToDouble(PlainValues::sizeOfLeaf).max().orElse(0);
    }

    private static double sizeOfLeaf(@Nullable Object leaf) {
        if (leaf instanceof Number) {
            return Math.abs(((Number) leaf).doubleValue());
        } else if (leaf instanceof Bytes) {
            return 3.0 * ((Bytes) leaf).toArray().length;
        } else if (leaf instanceof String) {
            return DIGITS.matcher((String) leaf)
                    .results()
                    .mapToDouble(digits -> Double.parseDouble(digits.group()))
                    .reduce(3.0 * ((String) leaf).length(), Math::max);
        } else if (leaf instanceof LocalDateTime) {
            return Math.abs((double) ((LocalDateTime) leaf).toEpochSecond(ZoneOffset.UTC));
        } else if (leaf instanceof TemporalAccessor) {
            TemporalAccessor time = (TemporalAccessor) leaf;
            return Stream.of(
                            ChronoField.INSTANT_SECONDS,
                            ChronoField.EPOCH_DAY,
                            ChronoField.SECOND_OF_DAY)
                    .filter(time::isSupported)
                    .mapToDouble(field -> Math.abs((double) time.getLong(field)))
                    .sum();
        }
        return leaf instanceof Duration ? Math.abs((double) ((Duration) leaf).toSeconds()) : 0;
    }

    public static boolean hasNull(@Nullable Object value) {
        return leaves(value).anyMatch(Objects::isNull);
    }

    /** The same value with each part replaced that has no parts itself. Maps keep their keys. */
    public static @Nullable Object mapLeaves(
            @Nullable Object value, Function<Object, Object> change) {
        if (value instanceof Struct) {
            return new Struct(
                    (List<?>) requireNonNull(mapLeaves(((Struct) value).fields(), change)));
        } else if (value instanceof List) {
            return ((List<?>) value)
                    .stream().map(part -> mapLeaves(part, change)).collect(toList());
        } else if (value instanceof Map) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            ((Map<?, ?>) value).forEach((key, part) -> map.put(key, mapLeaves(part, change)));
            return map;
        }
        return value == null ? null : change.apply(value);
    }

    /** The same value with a {@link Bag} for every array in it. */
    public static @Nullable Object unordered(@Nullable Object value) {
        if (value instanceof Struct) {
            return new Struct(unorderedEach(((Struct) value).fields()));
        } else if (value instanceof List) {
            return Bag.of(unorderedEach((List<?>) value));
        } else if (value instanceof Map) {
            Map<@Nullable Object, @Nullable Object> map = new HashMap<>();
            ((Map<?, ?>) value).forEach((key, part) -> map.put(key, unordered(part)));
            return map;
        }
        return value;
    }

    private static List<@Nullable Object> unorderedEach(List<?> values) {
        return values.stream().map(PlainValues::unordered).collect(toList());
    }
}
