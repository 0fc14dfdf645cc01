package dev.udfkit.runner.internal;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.command.Terminal;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Holds the findings of a run against those of a baseline. */
final class KnownFindings {
    private final Request request;
    private final BaselineFile baseline;
    private final Terminal terminal;

    /** The entries that no finding has matched yet. */
    private final List<KnownEntry> unseen;

    KnownFindings(Request request, BaselineFile baseline, Terminal terminal) {
        this.request = request;
        this.baseline = baseline;
        this.terminal = terminal;
        this.unseen = new ArrayList<>(baseline.known);
    }

    /**
     * Marks those that are known, and names the entries that are mended. A run that records knows
     * all.
     */
    void settle(List<Result> results) {
        List<KnownEntry> current = new ArrayList<>();
        for (Result result : results) {
            Map<List<String>, List<Finding>> byKind = new LinkedHashMap<>();
            result.eachFinding()
                    .forEach(
                            finding ->
                                    byKind.computeIfAbsent(
                                                    KnownEntry.of(result, finding).kind(),
                                                    unused -> new ArrayList<>())
                                            .add(finding));
            byKind.forEach(this::match);
            for (Finding finding : result.eachFinding()) {
                if (finding.isKnown() || mayRecord(result, finding)) {
                    finding.markKnown();
                    current.add(KnownEntry.of(result, finding));
                }
            }
        }
        List<KnownEntry> mended =
                unseen.stream().filter(entry -> isMended(entry, results)).collect(toList());
        if (!mended.isEmpty()) {
            terminal.info(
                    mended.stream()
                            .map(entry -> "\n  mended: " + entry)
                            .collect(
                                    joining(
                                            "",
                                            "\nThe baseline has findings that this run has not seen."
                                                    + (request.records
                                                            ? ""
                                                            : " Record again to drop them."),
                                            "")));
        }
        if (request.records) {
            unseen.removeAll(mended);
            current.addAll(unseen);
            baseline.record(current);
            terminal.info(
                    "\nRecorded "
                            + current.size()
                            + (current.size() == 1 ? " finding" : " findings")
                            + " in "
                            + request.option("baseline", "")
                            + ". Commit that file.");
        }
    }

    /**
     * An entry covers one finding of its rank or a milder one. Nothing tells apart those of one
     * rank, so they are known all or none.
     */
    private void match(List<String> kind, List<Finding> findings) {
        List<Grade> ranks =
                unseen.stream()
                        .filter(entry -> entry.kind().equals(kind))
                        .map(entry -> entry.rank)
                        .collect(toList());
        Comparator<Grade> recordedFirst = Comparator.comparing(rank -> !ranks.contains(rank));
        for (Grade rank :
                findings.stream()
                        .map(Finding::grade)
                        .distinct()
                        .sorted(recordedFirst.thenComparing(Comparator.naturalOrder()))
                        .collect(toList())) {
            List<Finding> alike =
                    findings.stream().filter(finding -> finding.grade() == rank).collect(toList());
            List<Grade> covering =
                    ranks.stream()
                            .filter(known -> known.compareTo(rank) <= 0)
                            .sorted(Comparator.reverseOrder())
                            .limit(alike.size())
                            .collect(toList());
            covering.forEach(ranks::remove);
            if (covering.size() == alike.size()) {
                alike.forEach(Finding::markKnown);
            }
        }
        // One that has got worse is not mended.
        unseen.stream()
                .filter(entry -> entry.kind().equals(kind))
                .sorted(Comparator.comparing((KnownEntry entry) -> ranks.contains(entry.rank)))
                .limit(findings.size())
                .collect(toList())
                .forEach(unseen::remove);
    }

    /** A setting that does not fit makes a check inconclusive, and must be corrected instead. */
    private boolean mayRecord(Result result, Finding finding) {
        return request.records
                && finding.grade().failsOn(request.failOn)
                && (finding.grade() != Grade.INCONCLUSIVE
                        || baseline.settingsOf(result.name()).isEmpty());
    }

    /**
     * A function or a law that was left out, or a check that was cut off, says nothing about its
     * entries.
     */
    private boolean isMended(KnownEntry entry, List<Result> results) {
        if (Finding.ASPECTS_OF_A_RELEASE.contains(entry.law) && request.released == null) {
            return false;
        }

        List<Result> own =
                results.stream()
                        .filter(result -> KnownEntry.subjectOf(result).equals(entry.subject))
                        .collect(toList());
        if (own.isEmpty()) {
            return request.isOfTheWholeProject() && !entry.subject.equals(KnownEntry.JAR);
        }
        return !request.ignored.contains(entry.law)
                && own.stream()
                        .flatMap(result -> result.eachFinding().stream())
                        .noneMatch(
                                finding ->
                                        (finding.grade() == Grade.NOT_RUN
                                                        && (!finding.isOfARelease()
                                                                || Finding.ASPECTS_OF_A_RELEASE
                                                                        .contains(entry.law)))
                                                || (finding.grade() == Grade.INCONCLUSIVE
                                                        && !finding.isKnown())
                                                || finding.endsTheRun());
    }
}
