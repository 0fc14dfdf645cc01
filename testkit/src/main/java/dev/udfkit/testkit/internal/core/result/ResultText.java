package dev.udfkit.testkit.internal.core.result;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.probe.Coverage;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.text.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** A result as a test prints it or fails with it. */
public final class ResultText {
    private static final String RULE = "-".repeat(72);

    private final Result result;
    private final Ledger laws;

    public ResultText(Result result) {
        this.result = result;
        this.laws = result.laws;
    }

    /** For laws that hold. */
    public String summary() {
        StringJoiner text = new StringJoiner("\n  ");
        text.add(
                String.format(
                        "%s obeys %s in %s, seed %s.",
                        result.title(),
                        Report.count(laws.passed().size(), "law"),
                        Report.count(laws.scenarios(), "scenario"),
                        Seed.current()));
        result.coverage().map(Coverage::toString).ifPresent(text::add);
        text.add(laws.describeRefusals().replace("\n", "\n  "));
        byReason(laws.skipped())
                .forEach((reason, names) -> text.add("skipped " + names + ": " + reason));
        laws.notes().forEach(text::add);
        advice().forEach(advice -> text.add(advice.replace("\n", "\n  ")));
        return text.toString();
    }

    /** For each reason, the names of the laws that have it. */
    public static Map<String, String> byReason(Map<String, String> reasons) {
        Map<String, String> names = new LinkedHashMap<>();
        reasons.forEach(
                (law, reason) -> names.merge(reason, law, (first, next) -> first + ", " + next));
        return names;
    }

    private List<String> advice() {
        List<String> all = new ArrayList<>();
        laws.advice()
                .forEach(
                        (name, texts) ->
                                texts.forEach(
                                        text ->
                                                all.add(
                                                        "advice ["
                                                                + name
                                                                + "] "
                                                                + text.replace("\n", "\n  "))));
        return all;
    }

    /** For a result that has failures, with the function's words for a line. */
    public AssertionError failure(Function<Place, String> describe) {
        List<Finding> findings = result.failures();
        Finding first = findings.get(0);
        Report report =
                result.of == Result.Of.JAR
                        ? new Report(result.title() + " would fail on a cluster.")
                                .paragraph(first.headline())
                        : new Report(first.headline());
        first.addTo(report, describe);
        for (Finding finding : findings.subList(1, findings.size())) {
            finding.addTo(report.paragraph(RULE).paragraph(finding.headline()), describe);
        }
        if (findings.size() > 1) {
            report.paragraph(RULE);
        }
        report.paragraph(String.join("\n", advice()));
        report.paragraph(result.lawsTest().isEmpty() ? "" : footer(findings));
        List<Throwable> thrown =
                findings.stream()
                        .map(Finding::thrown)
                        .map(Report::shown)
                        .filter(Objects::nonNull)
                        .collect(toList());
        AssertionError error = report.toError(thrown.isEmpty() ? null : thrown.get(0));
        thrown.stream().skip(1).forEach(error::addSuppressed);
        return error;
    }

    private String footer(List<Finding> findings) {
        List<String> lines = new ArrayList<>();
        if (findings.size() > 1) {
            String names =
                    findings.stream()
                            .map(Finding::trial)
                            .filter(name -> !name.isEmpty())
                            .distinct()
                            .collect(joining(", "));
            lines.add(
                    result.title()
                            + " has "
                            + Report.count(findings.size(), "finding")
                            + (names.isEmpty() ? "." : ": " + names + "."));
        }
        long fragile =
                findings.stream().filter(finding -> finding.grade() == Grade.FRAGILE).count();
        if (fragile > 0) {
            lines.add(
                    (fragile == findings.size()
                                    ? "It is"
                                    : "The last "
                                            + (fragile == 1 ? "fault is" : fragile + " faults are"))
                            + " fragile: it takes NULL or an odd input.");
        }
        if (findings.stream().anyMatch(finding -> finding.cause().equals(Finding.UNPROVEN))) {
            result.coverage().ifPresent(found -> lines.add("The laws " + found + "."));
        }
        if (!laws.escapes().isEmpty()) {
            lines.add("It " + laws.describeRefusals());
        }
        byReason(laws.masked())
                .forEach(
                        (reason, names) ->
                                lines.add("Undecided, since " + reason + ": " + names + "."));
        if (laws.hasEnded()) {
            lines.add("The run has ended there, so later laws are not checked.");
        }
        laws.caveats().stream().map(StringUtils::capitalize).forEach(lines::add);
        Finding first = findings.get(0);
        if (laws.refusals() > 0
                || findings.stream().anyMatch(finding -> finding.scenario().size() > 0)) {
            lines.add(
                    result.eachFinding().stream().filter(Finding::fails).count() == 1
                            ? Seed.footer(first.stepsFound(), first.scenario().size())
                            : Seed.replayHint());
        }
        return String.join("\n", lines);
    }
}
