package dev.udfkit.sdk.internal.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How the values of one class become bytes that sort as Flink SQL sorts the values. */
public final class KeyType<T> {
    private static final int NULL_TAG = 0;

    /** Savepoints hold each type's place in this array, from 1, as its tag. Only ever append. */
    private static final KeyType<?>[] ALL = {
        number(Long.class, value -> value, number -> number),
        new KeyType<>(
                String.class,
                (value, out) -> out.writeBytes(value.getBytes(UTF_8)),
                in -> new String(in.readBytes(), UTF_8)),
        number(Integer.class, value -> value, number -> (int) number),
        number(Double.class, KeyType::sortableBits, KeyType::fromSortableBits),
        new KeyType<>(BigDecimal.class, KeyType::writeDecimal, KeyType::readDecimal),
        new KeyType<>(
                LocalDateTime.class,
                (value, out) -> writeInstant(value.toInstant(ZoneOffset.UTC), out),
                in ->
                        LocalDateTime.ofEpochSecond(
                                in.readLong(), (int) in.readLong(), ZoneOffset.UTC)),
        new KeyType<>(
                Instant.class,
                KeyType::writeInstant,
                in -> Instant.ofEpochSecond(in.readLong(), in.readLong())),
        number(LocalDate.class, LocalDate::toEpochDay, LocalDate::ofEpochDay),
        number(LocalTime.class, LocalTime::toNanoOfDay, LocalTime::ofNanoOfDay),
        new KeyType<>(byte[].class, (value, out) -> out.writeBytes(value), KeyReader::readBytes),
        number(
                Float.class,
                value -> sortableBits(value),
                number -> (float) fromSortableBits(number)),
        number(Short.class, value -> value, number -> (short) number),
        number(Byte.class, value -> value, number -> (byte) number),
        number(Boolean.class, value -> value ? 1 : 0, number -> number != 0),
    };

    private final Class<T> type;
    private final BiConsumer<T, KeyWriter> writer;
    private final Function<KeyReader, T> reader;

    private KeyType(Class<T> type, BiConsumer<T, KeyWriter> writer, Function<KeyReader, T> reader) {
        this.type = type;
        this.writer = writer;
        this.reader = reader;
    }

    /** How many bytes {@link #write} is likely to write. It is exact for integers and ASCII. */
    static int expectedBytes(@Nullable Object value) {
        if (value instanceof Long || value instanceof Integer) {
            return 1 + KeyWriter.lengthOf(((Number) value).longValue());
        }
        return value instanceof String ? 2 + ((String) value).length() : 16;
    }

    /** Writes the tag of the value's type, then the value. */
    static void write(@Nullable Object value, KeyWriter out) {
        if (value == null) {
            out.writeByte(NULL_TAG);
            return;
        }
        for (int i = 0; i < ALL.length; i++) {
            if (ALL[i].type.isInstance(value)) {
                out.writeByte(i + 1);
                ALL[i].writeValue(value, out);
                return;
            }
        }
        throw new IllegalArgumentException(refusal(value.getClass()));
    }

    static @Nullable Object read(KeyReader in) {
        int tag = in.readByte();
        return tag == NULL_TAG ? null : ALL[tag - 1].reader.apply(in);
    }

    /** The tag of the one type that a class stands for, or 0 for a supertype of several. */
    public static int tagOf(Class<?> declared) {
        for (int i = 0; i < ALL.length; i++) {
            if (ALL[i].type == declared) {
                return i + 1;
            }
        }
        return 0;
    }

    public static String nameOf(int tag) {
        return ALL[tag - 1].type.getSimpleName();
    }

    /** Whether an argument declared with this class can be of a supported type. */
    public static boolean admits(Class<?> declared) {
        return Arrays.stream(ALL).anyMatch(known -> declared.isAssignableFrom(known.type));
    }

    public static String refusal(Class<?> unsupported) {
        return Arrays.stream(ALL)
                .map(known -> known.type.getSimpleName())
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .collect(
                        Collectors.joining(
                                ", ",
                                "An ordered aggregate cannot hold a "
                                        + unsupported.getTypeName()
                                        + ". Use one of ",
                                "."));
    }

    private void writeValue(Object value, KeyWriter out) {
        writer.accept(type.cast(value), out);
    }

    private static <T> KeyType<T> number(
            Class<T> type, ToLongFunction<T> to, LongFunction<T> from) {
        return new KeyType<>(
                type,
                (value, out) -> out.writeLong(to.applyAsLong(value)),
                in -> from.apply(in.readLong()));
    }

    /** Sorts as {@link Double#compare} does: -0.0 below 0.0, and NaN above everything. */
    private static long sortableBits(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }

    private static double fromSortableBits(long bits) {
        return Double.longBitsToDouble(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
    }

    @SuppressWarnings("JavaInstantGetSecondsGetNano") // Both parts are written.
    private static void writeInstant(Instant value, KeyWriter out) {
        out.writeLong(value.getEpochSecond());
        out.writeLong(value.getNano());
    }

    /** Sign, magnitude, digits and scale. A negative number has the middle two reversed. */
    private static void writeDecimal(BigDecimal value, KeyWriter out) {
        int sign = value.signum();
        out.writeLong(sign);
        out.writeLong(sign * ((long) value.precision() - value.scale()));
        String digits = value.stripTrailingZeros().unscaledValue().abs().toString();
        for (int i = 0; i < digits.length(); i++) {
            out.writeByte(sign < 0 ? ~digits.charAt(i) : digits.charAt(i));
        }
        out.writeByte(sign < 0 ? ~KeyWriter.END : KeyWriter.END);
        out.writeLong(value.scale());
    }

    private static BigDecimal readDecimal(KeyReader in) {
        long sign = in.readLong();
        long magnitude = sign * in.readLong();
        int mask = sign < 0 ? 0xFF : 0;
        StringBuilder digits = new StringBuilder();
        for (int next = in.readByte() ^ mask; next != KeyWriter.END; next = in.readByte() ^ mask) {
            digits.append((char) next);
        }
        BigDecimal absolute =
                new BigDecimal(
                        new BigInteger(digits.toString()), (int) (digits.length() - magnitude));
        return (sign < 0 ? absolute.negate() : absolute).setScale((int) in.readLong());
    }
}
