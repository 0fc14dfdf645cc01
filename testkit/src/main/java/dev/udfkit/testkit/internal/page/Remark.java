package dev.udfkit.testkit.internal.page;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.search.Finding;
import dev.udfkit.testkit.internal.core.text.Report;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One thing to say of a function: a broken law, a piece of advice, or why it did not run. */
public final class Remark implements Serializable {
    private static final Pattern PARTS =
            Pattern.compile("(?s)(?:\\[(?<name>\\w+)] )?(?<headline>[^\\n]*)\\n*(?<rest>.*)");

    final Grade grade;
    final String name;
    final String headline;
    final List<Paragraph> paragraphs;
    private final String text;

    /** The first line is the headline. It may open with a name in brackets. */
    public Remark(Grade grade, String text) {
        this.grade = grade;
        this.text = Printable.of(text).strip();
        Matcher parts = PARTS.matcher(this.text);
        if (!parts.matches()) {
            throw new IllegalStateException(text);
        }
        name = Objects.toString(parts.group("name"), "");
        headline = parts.group("headline");
        paragraphs =
                Stream.of(parts.group("rest").split("\n\n+", -1))
                        .filter(paragraph -> !paragraph.isBlank())
                        .map(Paragraph::new)
                        .collect(toList());
    }

    /** With all its evidence. */
    public static Remark of(Grade grade, Finding finding) {
        Report report = new Report(finding.headline());
        finding.addTo(report);
        return new Remark(grade, String.valueOf(report.toError(null).getMessage()));
    }

    public Grade grade() {
        return grade;
    }

    /** The same, and one more paragraph. */
    public Remark and(String paragraph) {
        return new Remark(grade, text + "\n\n" + paragraph);
    }

    boolean hasTest() {
        return paragraphs.stream().anyMatch(Paragraph::isTest);
    }

    @Override
    public String toString() {
        return text;
    }

    /** Prose, or something laid out in columns, which reports always indent. */
    static final class Paragraph implements Serializable {
        final String text;

        Paragraph(String text) {
            this.text = text;
        }

        boolean isLaidOut() {
            return text.lines().anyMatch(line -> line.startsWith(" "));
        }

        boolean isTest() {
            return text.startsWith("  assertThat");
        }

        String unindented() {
            return text.lines().allMatch(line -> line.startsWith("  "))
                    ? text.replaceAll("(?m)^  ", "")
                    : text;
        }
    }
}
