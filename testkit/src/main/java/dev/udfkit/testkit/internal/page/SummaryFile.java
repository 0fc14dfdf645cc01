package dev.udfkit.testkit.internal.page;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.text.Markdown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes the verdicts in Markdown, for the page of a CI job. */
final class SummaryFile {
    private static final int MOST_ROWS = 30;

    private SummaryFile() {}

    static void write(
            String title,
            String totals,
            Optional<ReleaseNote> release,
            List<PageEntry> entries,
            Path file)
            throws IOException {
        List<String> lines = new ArrayList<>(List.of("## udfkit: " + Markdown.text(title), ""));
        release.ifPresent(
                note -> {
                    lines.addAll(List.of("### " + Markdown.text(note.heading), ""));
                    note.lines.forEach(
                            line ->
                                    lines.add(
                                            "- **"
                                                    + line.label
                                                    + "**: "
                                                    + Markdown.text(line.text)));
                    lines.addAll(List.of("", "### Verdicts", ""));
                });
        lines.add(totals + ".");
        List<PageEntry> shown =
                entries.stream()
                        .filter(
                                entry ->
                                        entry.grade() != Grade.PASSED
                                                && entry.grade() != Grade.KNOWN)
                        .collect(toList());
        if (!shown.isEmpty()) {
            lines.addAll(List.of("", "| Verdict | Of | Finding |", "|---|---|---|"));
        }
        shown.stream()
                .limit(MOST_ROWS)
                .forEach(
                        entry ->
                                lines.add(
                                        "| "
                                                + entry.grade()
                                                + " | "
                                                + Markdown.text(entry.name())
                                                + " | "
                                                + Markdown.text(entry.gist())
                                                + " |"));
        if (shown.size() > MOST_ROWS) {
            lines.addAll(
                    List.of("", ReportPage.HTML + " has " + (shown.size() - MOST_ROWS) + " more."));
        }
        Files.write(file, lines);
    }
}
