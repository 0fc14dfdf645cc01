package dev.udfkit.testkit.internal.core.text;

import dev.udfkit.testkit.internal.core.value.Misfit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/** A failure message: a headline, then paragraphs. */
public final class Report {
    private static final int LONGEST_LINE = 2000;

    private final List<String> paragraphs = new ArrayList<>();
    private final List<String> facts = new ArrayList<>();

    private @Nullable String expected;
    private @Nullable String actual;

    public Report(String headline) {
        paragraphs.add(headline);
    }

    /** Adds a line such as "expected: 1". Consecutive facts line up at their colons. */
    @CanIgnoreReturnValue
    public Report fact(String label, Object value) {
        facts.add(
                String.format(
                        "%10s: %s", label, StringUtils.abbreviate(value.toString(), LONGEST_LINE)));
        return this;
    }

    /** An empty paragraph is left out. */
    @CanIgnoreReturnValue
    public Report paragraph(Object text) {
        if (!facts.isEmpty()) {
            paragraphs.add(String.join("\n", facts));
            facts.clear();
        }
        if (!text.toString().isEmpty()) {
            paragraphs.add(text.toString());
        }
        return this;
    }

    public String headline() {
        return paragraphs.get(0);
    }

    /** The paragraphs after the headline. */
    public List<String> body() {
        return List.copyOf(paragraph("").paragraphs.subList(1, paragraphs.size()));
    }

    /** The first pair is the one that an IDE shows side by side. */
    void forDiff(String wanted, String found) {
        if (expected == null) {
            expected = wanted;
            actual = found;
        }
    }

    @Override
    public String toString() {
        return String.join("\n\n", paragraph("").paragraphs);
    }

    public AssertionError toError(@Nullable Throwable cause) {
        String message = toString();
        Throwable shown = shown(cause);
        return expected == null
                ? new AssertionFailedError(message, shown)
                : new AssertionFailedError(message, expected, actual, shown);
    }

    /** The exception that a user may see in place of this one. */
    public static @Nullable Throwable shown(@Nullable Throwable thrown) {
        return thrown instanceof Misfit ? thrown.getCause() : thrown;
    }

    /** As in "1 step" and "2 steps". */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
