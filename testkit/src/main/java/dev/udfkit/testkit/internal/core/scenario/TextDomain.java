package dev.udfkit.testkit.internal.core.scenario;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.value.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Character and binary strings of one type. */
final class TextDomain implements Domain {
    private static final List<String> SIMPLE = List.of("a", "b", "c", "", "ab");

    /** The last two sort differently in UTF-16 and in UTF-8. */
    private static final List<String> ODD =
            List.of(
                    "A", " ", " a ", "a b", "a,b", "a|b", "a\nb", "zz", "aaa", "0", "1", "42", "-7",
                    "2.5", "null", "é", "ß", "İ", "牛奶", "😀", "Ａ");

    private static final String LETTERS = "abcXYZ019 ,.-é牛";
    private static final int LONG_TEXT = 300;

    /** Its hash code is the one number that {@code Math.abs} leaves negative. */
    private static final String LEAST_HASH = "polygenelubricants";

    /** A cut at any place splits a surrogate pair in one of the first two. */
    private static final List<String> LANDMARKS =
            List.of(
                    "😀".repeat(LONG_TEXT / 2),
                    "a" + "😀".repeat(LONG_TEXT / 2),
                    "😀a",
                    "a😀",
                    "😀 a😀 😀b",
                    "e\u0301",
                    "\0",
                    "",
                    " ",
                    LEAST_HASH);

    /** Those of packed numbers, addresses, UUIDs and digests. */
    private static final List<Integer> BINARY_SIZES =
            List.of(0, 1, 2, 4, 8, 12, 16, 20, 24, 32, 64);

    private final List<String> constants;
    private final boolean binary;
    private final int minLength;
    private final int maxLength;
    private final List<Object> ladder;

    TextDomain(LogicalType type, List<String> constants) {
        this.constants = constants;
        binary = type.is(LogicalTypeFamily.BINARY_STRING);
        maxLength = LogicalTypeChecks.getLength(type);
        minLength = type.isAnyOf(LogicalTypeRoot.CHAR, LogicalTypeRoot.BINARY) ? maxLength : 0;
        ladder = SIMPLE.stream().map(this::fit).distinct().collect(toList());
    }

    @Override
    public Object draw(Draw draw) {
        if (!constants.isEmpty() && draw.oneIn(4)) {
            return fit(
                    draw.oneIn(4)
                            ? draw.pick(SIMPLE) + draw.pick(constants) + draw.pick(SIMPLE)
                            : draw.pick(constants));
        } else if (!draw.oneIn(3)) {
            return fit(draw.pick(draw.oneIn(2) ? SIMPLE : ODD));
        }
        int length = draw.between(1, draw.wild && draw.oneIn(4) ? LONG_TEXT : 8);
        if (binary) {
            byte[] bytes = new byte[length];
            draw.random.nextBytes(bytes);
            return fit(bytes);
        }
        StringBuilder text = new StringBuilder();
        draw.random
                .ints(length, 0, LETTERS.length())
                .forEach(letter -> text.append(LETTERS.charAt(letter)));
        return fit(text.toString());
    }

    @Override
    public Object near(Object value, Draw draw) {
        if (binary) {
            return fit(
                    Arrays.copyOf(((Bytes) value).toArray(), ((Bytes) value).toArray().length + 1));
        }
        String text = (String) value;
        boolean hasTwin =
                text.length() >= 2
                        && text.charAt(0) < '~'
                        && text.charAt(1) >= '@'
                        && text.charAt(1) <= '~';
        String sameHashCode =
                hasTwin
                        ? ""
                                + (char) (text.charAt(0) + 1)
                                + (char) (text.charAt(1) - 31)
                                + text.substring(2)
                        : text;
        return fit(
                draw.pick(
                        List.of(
                                text.toUpperCase(Locale.ROOT),
                                text + " ",
                                text + text,
                                sameHashCode)));
    }

    @Override
    public List<?> landmarks() {
        if (!binary) {
            return LANDMARKS.stream().map(this::fit).collect(toList());
        }
        return BINARY_SIZES.stream()
                .flatMap(
                        size ->
                                Stream.of("\0", "\1", "\u00ff")
                                        .map(
                                                filler ->
                                                        filler.repeat(size)
                                                                .getBytes(
                                                                        StandardCharsets
                                                                                .ISO_8859_1)))
                .map(this::fit)
                .collect(toList());
    }

    @Override
    public List<?> simpler(Object value) {
        List<Object> simpler = Domain.before(ladder, value);
        if (value instanceof String && !ladder.contains(value) && minLength == 0) {
            int[] characters = ((String) value).codePoints().toArray();
            int half = characters.length / 2;
            if (half > 0) {
                simpler.add(new String(characters, 0, half));
                simpler.add(new String(characters, half, characters.length - half));
            }
        }
        return simpler;
    }

    Object fit(String text) {
        if (binary) {
            return fit(text.getBytes(StandardCharsets.UTF_8));
        }
        int[] characters = text.codePoints().limit(maxLength).toArray();
        return new String(characters, 0, characters.length)
                + " ".repeat(Math.max(0, minLength - characters.length));
    }

    Object fit(byte[] bytes) {
        return new Bytes(
                Arrays.copyOf(bytes, Math.max(minLength, Math.min(maxLength, bytes.length))));
    }
}
