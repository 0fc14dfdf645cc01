package dev.udfkit.testkit.internal.page;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import java.util.List;
import java.util.stream.Stream;

/** A finding as the page shows it. */
public final class Remark {
    final Grade grade;
    final String name;
    final String headline;
    final List<Paragraph> paragraphs;
    private final String text;

    Remark(Finding finding) {
        grade = finding.grade();
        name = Printable.of(finding.trial());
        headline = Printable.of(finding.sentence());
        text = Printable.of(finding.toString());
        paragraphs =
                finding.paragraphs().stream()
                        .flatMap(paragraph -> Stream.of(Printable.of(paragraph).split("\n\n+", -1)))
                        .filter(paragraph -> !paragraph.isBlank())
                        .map(Paragraph::new)
                        .collect(toList());
    }

    Grade grade() {
        return grade;
    }

    boolean hasTest() {
        return paragraphs.stream().anyMatch(Paragraph::isTest);
    }

    @Override
    public String toString() {
        return text;
    }

    /** Prose, or something laid out in columns, which reports always indent. */
    static final class Paragraph {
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
