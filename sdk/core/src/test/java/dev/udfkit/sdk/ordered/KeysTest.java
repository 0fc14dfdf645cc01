package dev.udfkit.sdk.ordered;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.sdk.internal.keys.Keys;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KeysTest {
    static Stream<List<?>> ascending() {
        return Stream.of(
                List.of(false, true),
                List.of(Byte.MIN_VALUE, (byte) -1, (byte) 0, Byte.MAX_VALUE),
                List.of(Short.MIN_VALUE, (short) -1, (short) 0, Short.MAX_VALUE),
                List.of(Integer.MIN_VALUE, -257, -256, -1, 0, 255, 256, Integer.MAX_VALUE),
                List.of(Long.MIN_VALUE, -2L, -1L, 0L, 1L, Long.MAX_VALUE),
                List.of(
                        Float.NEGATIVE_INFINITY,
                        -Float.MIN_VALUE,
                        -0f,
                        0f,
                        0.1f,
                        Float.MAX_VALUE,
                        Float.NaN),
                List.of(
                        Double.NEGATIVE_INFINITY,
                        -1.5,
                        -0.0,
                        0.0,
                        Double.MIN_VALUE,
                        Double.POSITIVE_INFINITY,
                        Double.NaN),
                Stream.of(
                                "-1E+3",
                                "-10.5",
                                "-10.00",
                                "-0.01",
                                "0.00",
                                "0.010",
                                "0.011",
                                "10",
                                "9".repeat(38))
                        .map(BigDecimal::new)
                        .toList(),
                List.of(
                        "", "\0", "\0\0", "\1", "\2", "A", "a", "a\0", "ab", "é", "牛奶", "\uFFFD",
                        "😀"),
                List.of(
                        new byte[] {},
                        new byte[] {0},
                        new byte[] {0, -1},
                        new byte[] {1},
                        new byte[] {127},
                        new byte[] {-128},
                        new byte[] {-1}),
                List.of(
                        LocalDate.of(1, 1, 1),
                        LocalDate.of(1969, 12, 31),
                        LocalDate.EPOCH,
                        LocalDate.of(9999, 12, 31)),
                List.of(LocalTime.MIN, LocalTime.NOON, LocalTime.MAX),
                List.of(
                        LocalDateTime.MIN,
                        LocalDateTime.parse("1969-12-31T23:59:59.999999999"),
                        LocalDateTime.parse("1970-01-01T00:00"),
                        LocalDateTime.MAX),
                List.of(
                        Instant.MIN,
                        Instant.ofEpochSecond(0, -1),
                        Instant.EPOCH,
                        Instant.ofEpochSecond(0, 1),
                        Instant.MAX));
    }

    @ParameterizedTest
    @MethodSource("ascending")
    void edgeValuesComeBackAndKeepTheirOrder(List<?> values) {
        check(values);
    }

    @Test
    void randomNumbersComeBackAndKeepTheirOrder() {
        check(sorted(random -> random.nextLong() >> random.nextInt(64)));
        check(sorted(random -> Double.longBitsToDouble(random.nextLong())));
        check(
                sorted(
                        random ->
                                new BigDecimal(new BigInteger(random.nextInt(126), random), 18)
                                        .multiply(BigDecimal.valueOf(random.nextInt(3) - 1))));
    }

    @Test
    void whatIsCarriedBreaksTiesWithNullFirst() {
        assertThat(
                        List.of(
                                Keys.of("a", null),
                                Keys.of("a", -1L),
                                Keys.of("a", 1L),
                                Keys.of("a\0", null)))
                .isSortedAccordingTo(Arrays::compareUnsigned);
        assertThat(Keys.pair(Keys.of("a", null), 0).getValue()).isNull();
    }

    /** Savepoints hold these bytes. */
    @Test
    void encodingsStayAsTheyAre() {
        Stream<Object> values =
                Stream.of(
                        300L,
                        "a\0",
                        -2,
                        1.5,
                        new BigDecimal("-1.20"),
                        LocalDateTime.parse("1970-01-01T00:00:01.000000002"),
                        Instant.ofEpochSecond(1, 2),
                        LocalDate.ofEpochDay(3),
                        LocalTime.ofNanoOfDay(4),
                        new byte[] {1, 2},
                        1.5f,
                        (short) 5,
                        (byte) 6,
                        true);

        assertThat(values.map(value -> HexFormat.of().formatHex(Keys.of(value))))
                .containsExactly(
                        "0182012c",
                        "0261010100",
                        "037efe",
                        "04883ff8000000000000",
                        "057f7fcecdff8102",
                        "0681018102",
                        "0781018102",
                        "088103",
                        "098104",
                        "0a01020200",
                        "0b883ff8000000000000",
                        "0c8105",
                        "0d8106",
                        "0e8101");
    }

    private static <T extends Comparable<T>> List<T> sorted(Function<Random, T> generator) {
        Random random = new Random(1);
        return Stream.generate(() -> generator.apply(random))
                .limit(2_000)
                .distinct()
                .sorted()
                .toList();
    }

    private static void check(List<?> ascending) {
        for (int i = 0; i < ascending.size(); i++) {
            Object value = ascending.get(i);
            Map.Entry<Object, Object> pair = Keys.pair(Keys.of(value, value), 0);
            assertThat(pair.getKey()).isEqualTo(value);
            assertThat(pair.getValue()).isEqualTo(value);
            if (i > 0) {
                // What follows a key must not outweigh it.
                assertThat(
                                Arrays.compareUnsigned(
                                        Keys.of(ascending.get(i - 1), true), Keys.of(value, null)))
                        .as("order of %s", value)
                        .isNegative();
            }
        }
    }
}
