package dev.udfkit.testkit.internal.inputs;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.scenario.Draw;
import dev.udfkit.testkit.internal.core.scenario.RareTimes;
import java.text.DateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes text from what a function's code holds: its words, date patterns and delimiters. */
final class Texts {
    private static final List<String> PLAIN = List.of("a", "b", "x1", "key", "Zoe");
    private static final int LONGEST_WORD = 64;
    private static final int MOST_FIELDS = 24;
    private static final Pattern DATE_PATTERN =
            Pattern.compile("(?=.*(yy|uu|MM|HH))[yuMdHhmsSEaXZz'T:/., -]+");

    private final Supplier<List<Object>> constants;
    private List<String> words = List.of();

    Texts(Supplier<List<Object>> constants) {
        this.constants = constants;
    }

    /** Takes in the classes that have been loaded since. */
    void refresh() {
        words =
                constants.get().stream()
                        .filter(String.class::isInstance)
                        .map(String.class::cast)
                        .filter(word -> !word.isEmpty() && word.length() <= LONGEST_WORD)
                        .collect(toList());
    }

    List<String> words() {
        return words;
    }

    /** A word of the code, or what it describes if it is a date pattern. */
    String word(Random random) {
        String word = Draw.pick(random, words.isEmpty() ? PLAIN : words);
        if (DATE_PATTERN.matcher(word).matches() && random.nextInt(4) > 0) {
            try {
                return time(DateTimeFormatter.ofPattern(word, Locale.ENGLISH), random);
            } catch (IllegalArgumentException notAPattern) {
                return word;
            }
        }
        return word;
    }

    /** What one field of a record might hold. */
    String field(Random random) {
        int kind = random.nextInt(8);
        return kind < 4
                ? Format.INTEGER.draw(random)
                : kind < 7 ? Draw.pick(random, PLAIN) : word(random);
    }

    String around(String part, String old, Random random) {
        return (random.nextBoolean() ? old : field(random))
                + part
                + (random.nextInt(4) == 0 ? "" : field(random));
    }

    /** The old text with more fields, or a new record: of numbers, or of anything. */
    String record(String delimiter, String old, Random random) {
        int kind = random.nextInt(3);
        int fields = 2 + random.nextInt(random.nextInt(4) == 0 ? MOST_FIELDS : 4);
        if (kind == 0 && !old.isEmpty()) {
            return old + delimiter + field(random);
        }
        return Stream.generate(
                        () -> kind == 1 ? String.valueOf(1 + random.nextInt(28)) : field(random))
                .limit(fields)
                .collect(joining(delimiter));
    }

    /**
     * New fields are numbers that differ, so that the code's next clue tells which one it is about.
     */
    String resized(List<String> fields, int count, String delimiter) {
        return IntStream.range(0, count)
                .mapToObj(i -> i < fields.size() ? fields.get(i) : String.valueOf(101 + i))
                .collect(joining(delimiter));
    }

    /** A time in the form that one of the JDK's formatters reads. */
    static String time(Object formatter, Random random) {
        Instant time = RareTimes.draw(random);
        if (formatter instanceof DateFormat) {
            return ((DateFormat) ((DateFormat) formatter).clone()).format(Date.from(time));
        }
        try {
            return ((DateTimeFormatter) formatter).format(time.atZone(ZoneId.of("UTC")));
        } catch (DateTimeException e) {
            return time.toString();
        }
    }
}
