package dev.udfkit.testkit.internal.command;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.page.PageEntry;
import dev.udfkit.testkit.internal.page.Remark;
import dev.udfkit.testkit.internal.page.ReportPage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * Prints the end of a run: the first finding of the worst functions in full, then one line for each
 * function.
 */
final class TerminalSummary {
    private static final int MOST_IN_FULL = 10;

    private final ReportPage page;
    private final Grade failOn;
    private final Terminal terminal;

    TerminalSummary(ReportPage page, Grade failOn, Terminal terminal) {
        this.page = page;
        this.failOn = failOn;
        this.terminal = terminal;
    }

    /** Returns whether the build may go on. */
    boolean print(Path report) {
        page.release()
                .ifPresent(
                        note ->
                                terminal.info(
                                        "\n"
                                                + note.heading
                                                + (note.lines.isEmpty() ? "." : ":")
                                                + note.lines.stream()
                                                        .map(
                                                                line ->
                                                                        String.format(
                                                                                "\n  %-12s %s",
                                                                                line.label,
                                                                                line.text))
                                                        .collect(joining())));
        List<PageEntry> failing = page.entries().stream().filter(this::fails).collect(toList());
        failing.stream().limit(MOST_IN_FULL).forEach(this::printInFull);
        terminal.info("");
        // Worst last, where a terminal still shows it.
        List<PageEntry> entries = new ArrayList<>(page.entries());
        entries.sort(Comparator.comparing(PageEntry::grade).reversed());
        entries.forEach(this::printLine);
        String end = page.totals() + ".\nThe page: " + report.toUri();
        terminal.info("\n" + end);
        Optional<String> failure = failure(failing);
        failure.ifPresent(
                why -> terminal.fail(why + "\nThe page has the details: " + report.toUri()));
        return failure.isEmpty();
    }

    private void printInFull(PageEntry entry) {
        List<Remark> worst =
                entry.remarks().stream().filter(remark -> remark.fails(failOn)).collect(toList());
        terminal.info("\n--- " + entry.grade() + ": " + entry.name() + "\n\n" + worst.get(0));
        if (worst.size() > 1) {
            terminal.info(
                    "\n(The page has " + Report.count(worst.size() - 1, "more finding") + ".)");
        }
    }

    private Optional<String> failure(List<PageEntry> failing) {
        List<PageEntry> functions =
                page.entries().stream().filter(entry -> !entry.isJar()).collect(toList());
        if (failing.isEmpty()) {
            return Optional.of("No function was run, so nothing was checked.")
                    .filter(
                            why ->
                                    functions.stream()
                                            .allMatch(entry -> entry.grade() == Grade.NOT_RUN));
        }
        String text = page.totals() + ".";
        if (failing.stream().anyMatch(PageEntry::isJar)) {
            text += " The jar would fail on a cluster.";
        }
        if (failing.stream()
                .flatMap(entry -> entry.remarks().stream())
                .anyMatch(remark -> remark.isAChange() && remark.fails(failOn))) {
            text +=
                    "\nTo accept the differences, record them with -Dudfkit.baseline=FILE -Dudfkit.record=true.";
        }
        if (failing.get(0).grade() == Grade.INCONCLUSIVE) {
            text +=
                    "\nNo fault was found, but an inconclusive check proves nothing. To accept that, add -Dudfkit.failOn=fragile.";
        }
        return Optional.of(text);
    }

    private boolean fails(PageEntry entry) {
        return entry.remarks().stream().anyMatch(remark -> remark.fails(failOn));
    }

    /** Maven's names for the levels differ in length, which the padding makes up for. */
    private void printLine(PageEntry entry) {
        String line =
                String.format(
                        "%-12s %s: %s",
                        entry.grade(), entry.name(), StringUtils.normalizeSpace(entry.gist()));
        if (fails(entry)) {
            terminal.error("  " + line);
        } else if (entry.grade() == Grade.PASSED) {
            terminal.info("   " + line);
        } else {
            terminal.warn(line);
        }
    }
}
