package dev.udfkit.testkit.internal.core.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A quantity in a row as a whole number: a number, a time, digits in a text, or a length. */
final class Dial {
    private static final Pattern DIGITS = Pattern.compile("[0-9]{1,30}");
    private static final int PARTS = 8;
    private static final String WHOLE = "whole number";
    private static final Map<String, Long> TOPS =
            Map.of(
                    WHOLE,
                    1_000_000L,
                    Double.class.getName(),
                    Double.doubleToLongBits(1e6),
                    Float.class.getName(),
                    Double.doubleToLongBits(1e6));

    /** The values of dials of one kind can be compared. */
    final String kind;

    final BigInteger value;

    /** For a number, a large value of it. */
    final Optional<BigInteger> top;

    private final Function<BigInteger, Struct> turn;

    private Dial(String kind, BigInteger value, Function<BigInteger, Struct> turn) {
        this.kind = kind;
        this.value = value;
        this.turn = turn;
        this.top = Optional.ofNullable(TOPS.get(kind)).map(BigInteger::valueOf);
    }

    static List<Dial> in(Struct row) {
        List<Dial> dials = new ArrayList<>();
        add(row, whole -> (Struct) whole, dials);
        // All whole numbers at once, for a sum of counts.
        dials.add(
                new Dial(
                        "bits",
                        BigInteger.valueOf(Long.SIZE),
                        bits ->
                                (Struct)
                                        requireNonNull(
                                                PlainValues.mapLeaves(
                                                        row,
                                                        leaf ->
                                                                shifted(
                                                                        leaf,
                                                                        Long.SIZE
                                                                                - bits
                                                                                        .intValue())))));
        return dials;
    }

    Struct turnedTo(BigInteger other) {
        return turn.apply(other);
    }

    private static void add(
            @Nullable Object part, Function<Object, Struct> replace, List<Dial> dials) {
        if (part instanceof Struct) {
            Struct row = (Struct) part;
            IntStream.range(0, row.size())
                    .forEach(
                            i ->
                                    add(
                                            row.get(i),
                                            field -> replace.apply(row.with(i, field)),
                                            dials));
        } else if (part instanceof List) {
            List<?> list = (List<?>) part;
            dials.add(length(list.size(), size -> replace.apply(list.subList(0, size))));
            IntStream.range(0, Math.min(PARTS, list.size()))
                    .forEach(
                            i ->
                                    add(
                                            list.get(i),
                                            element ->
                                                    replace.apply(
                                                            new Struct(list)
                                                                    .with(i, element)
                                                                    .fields()),
                                            dials));
        } else if (part instanceof Map) {
            Map<?, ?> map = (Map<?, ?>) part;
            List<Struct> entries = new ArrayList<>();
            map.forEach((key, value) -> entries.add(new Struct(Arrays.asList(key, value))));
            add(entries, changed -> replace.apply(asMap((List<?>) changed)), dials);
        } else if (part instanceof String) {
            addText((String) part, replace, dials);
        } else if (part instanceof Bytes) {
            byte[] bytes = ((Bytes) part).toArray();
            dials.add(
                    length(
                            bytes.length,
                            size -> replace.apply(new Bytes(Arrays.copyOf(bytes, size)))));
            for (int i = 0; i < Math.min(PARTS, bytes.length); i++) {
                int end = i + 1;
                dials.add(
                        new Dial(
                                "bytes " + end,
                                new BigInteger(1, bytes, 0, end),
                                to -> replace.apply(startingWith(to, end, bytes))));
            }
        } else if (part != null) {
            addLeaf(part, replace, dials);
        }
    }

    private static void addText(String text, Function<Object, Struct> replace, List<Dial> dials) {
        for (MatchResult digits : DIGITS.matcher(text).results().limit(PARTS).collect(toList())) {
            dials.add(
                    new Dial(
                            "digits",
                            new BigInteger(digits.group()),
                            to ->
                                    replace.apply(
                                            StringUtils.overlay(
                                                    text,
                                                    StringUtils.leftPad(
                                                            to.toString(),
                                                            digits.group().length(),
                                                            '0'),
                                                    digits.start(),
                                                    digits.end()))));
        }
        dials.add(
                length(
                        text.codePointCount(0, text.length()),
                        size ->
                                replace.apply(
                                        text.substring(0, text.offsetByCodePoints(0, size)))));
    }

    private static void addLeaf(Object leaf, Function<Object, Struct> replace, List<Dial> dials) {
        String kind = leaf.getClass().getName();
        BiConsumer<Long, LongFunction<Object>> counted =
                (count, make) ->
                        dials.add(
                                new Dial(
                                        isWhole(leaf) ? WHOLE : kind,
                                        BigInteger.valueOf(count),
                                        to -> replace.apply(make.apply(to.longValue()))));
        if (leaf instanceof BigDecimal) {
            int scale = ((BigDecimal) leaf).scale();
            dials.add(
                    new Dial(
                            kind + scale,
                            ((BigDecimal) leaf).unscaledValue(),
                            to -> replace.apply(new BigDecimal(to, scale))));
        } else if (PlainValues.isFloatingPoint(leaf)) {
            // The bits of a number without its sign rise with it.
            double number = ((Number) leaf).doubleValue();
            counted.accept(
                    (long) Math.signum(number) * Double.doubleToLongBits(Math.abs(number)),
                    to -> {
                        double made =
                                Math.copySign(Double.longBitsToDouble(Math.abs(to)), (double) to);
                        return leaf instanceof Float ? (Object) (float) made : (Object) made;
                    });
        } else if (isWhole(leaf)) {
            counted.accept(((Number) leaf).longValue(), to -> whole(leaf, to));
        } else if (leaf instanceof LocalDate) {
            counted.accept(((LocalDate) leaf).toEpochDay(), LocalDate::ofEpochDay);
        } else if (leaf instanceof Instant) {
            counted.accept(((Instant) leaf).toEpochMilli(), Instant::ofEpochMilli);
        } else if (leaf instanceof LocalDateTime) {
            counted.accept(
                    ((LocalDateTime) leaf).toInstant(ZoneOffset.UTC).toEpochMilli(),
                    to -> LocalDateTime.ofInstant(Instant.ofEpochMilli(to), ZoneOffset.UTC));
        } else if (leaf instanceof LocalTime) {
            counted.accept(
                    ((LocalTime) leaf).getLong(ChronoField.MILLI_OF_DAY),
                    to -> LocalTime.MIN.plus(to, ChronoUnit.MILLIS));
        } else if (leaf instanceof Duration) {
            counted.accept(((Duration) leaf).toMillis(), Duration::ofMillis);
        }
    }

    /** It can only get shorter. */
    private static Dial length(int size, IntFunction<Struct> cut) {
        return new Dial("length " + size, BigInteger.valueOf(size), to -> cut.apply(to.intValue()));
    }

    private static Object shifted(Object leaf, int bits) {
        return isWhole(leaf)
                ? whole(
                        leaf,
                        BigInteger.valueOf(((Number) leaf).longValue())
                                .shiftRight(bits)
                                .longValue())
                : leaf;
    }

    private static boolean isWhole(Object leaf) {
        return leaf instanceof Long || leaf instanceof Integer;
    }

    private static Object whole(Object like, long number) {
        return like instanceof Long
                ? (Object) number
                : (Object) (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, number));
    }

    private static Bytes startingWith(BigInteger number, int width, byte[] bytes) {
        byte[] changed = bytes.clone();
        for (int i = 0; i < width; i++) {
            changed[width - 1 - i] = number.shiftRight(Byte.SIZE * i).byteValue();
        }
        return new Bytes(changed);
    }

    private static Map<@Nullable Object, @Nullable Object> asMap(List<?> entries) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        entries.forEach(entry -> map.put(((Struct) entry).get(0), ((Struct) entry).get(1)));
        return map;
    }
}
