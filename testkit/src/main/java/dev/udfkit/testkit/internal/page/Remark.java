package dev.udfkit.testkit.internal.page;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Place;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A finding as the reports show it. */
public final class Remark {
    /** Of no use to someone who has only the page, which has the explanation beside it. */
    private static final Pattern SEE_THE_MANUAL = Pattern.compile("\\s*See docs/\\S+ in udfkit\\.");

    /** That of the finding, unless it is known. */
    final Grade grade;

    final Grade rank;
    final String name;
    final String headline;
    final String symptom;
    final List<Paragraph> paragraphs;

    /** With the file's path in its repository. */
    final Optional<Place> place;

    private final String text;

    /** The function is named if its settings can go into the command's file. */
    Remark(Finding finding, SourceFiles sources, Optional<String> function) {
        rank = finding.grade();
        grade = finding.isKnown() ? Grade.KNOWN : rank;
        name = Printable.of(finding.trial());
        headline = Printable.of(finding.sentence());
        symptom = Printable.of(finding.symptom());
        place = finding.place().map(line -> new Place(sources.pathOf(line), line.line));
        String forTheFile =
                function.filter(named -> !finding.settings().isEmpty())
                        .map(
                                named ->
                                        finding.settings().stream()
                                                .map(setting -> "\n  " + setting.inAFile(named))
                                                .collect(
                                                        joining(
                                                                "",
                                                                "\n\nIn the baseline file, under settings:\n",
                                                                "")))
                        .orElse("");
        String whole = finding.toString(sources::describe);
        text = Printable.of(whole) + Printable.of(forTheFile);
        paragraphs =
                Stream.of(
                                SEE_THE_MANUAL
                                        .matcher(
                                                Printable.of(
                                                                whole.substring(
                                                                        finding.headline()
                                                                                .length()))
                                                        + Printable.of(forTheFile))
                                        .replaceAll("")
                                        .split("\n\n+", -1))
                        .filter(paragraph -> !paragraph.isBlank())
                        .map(Paragraph::new)
                        .collect(toList());
    }

    public boolean fails(Grade mildest) {
        return grade.failsOn(mildest);
    }

    public boolean isAChange() {
        return rank == Grade.CHANGED;
    }

    Grade grade() {
        return grade;
    }

    Grade rank() {
        return rank;
    }

    String label() {
        return grade == rank ? rank.toString() : grade + ", " + rank;
    }

    boolean hasTest() {
        return paragraphs.stream().anyMatch(Paragraph::isTest);
    }

    /** Those that stand under the finding. */
    List<Paragraph> own() {
        return paragraphs.stream()
                .filter(paragraph -> paragraph.sharedAs.isEmpty())
                .collect(toList());
    }

    /** The links to those that the page has only once. */
    List<Paragraph> shared() {
        return paragraphs.stream()
                .filter(paragraph -> !paragraph.sharedAs.isEmpty())
                .collect(toList());
    }

    @Override
    public String toString() {
        return text;
    }

    /** Prose, or something laid out in columns, which reports always indent. */
    static final class Paragraph {
        private static final int SHORT = 100;

        final String text;

        /** Its anchor among the explanations, if several findings have it. */
        String sharedAs = "";

        Paragraph(String text) {
            this.text = text;
        }

        boolean isLaidOut() {
            return text.lines().anyMatch(line -> line.startsWith(" "));
        }

        boolean isTest() {
            return text.startsWith("  import static ");
        }

        /** What ends in a colon leads to the next paragraph. */
        boolean standsAlone() {
            return !isLaidOut() && !text.endsWith(":") && text.length() > SHORT;
        }

        String opening() {
            return StringUtils.abbreviate(text.lines().findFirst().orElse(""), 70);
        }

        String unindented() {
            return text.lines().allMatch(line -> line.startsWith("  "))
                    ? text.replaceAll("(?m)^  ", "")
                    : text;
        }
    }
}
