package dev.udfkit.testkit.internal.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.plan.PlanRequirement;
import dev.udfkit.testkit.internal.code.probe.Coverage;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.search.Example;
import dev.udfkit.testkit.internal.core.search.Finding;
import dev.udfkit.testkit.internal.core.search.Ledger;
import dev.udfkit.testkit.internal.core.search.Search;
import dev.udfkit.testkit.internal.core.search.Unproven;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.laws.cost.Costs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** All that a check has shown, and its text. Nothing here calls the function. */
public final class Result {
    private static final String RULE = "-".repeat(72);

    /** What happened in memory. */
    public final Ledger laws = new Ledger();

    public final Ledger plans = new Ledger();

    /** The signature of each overload that the laws were tried on. */
    public final List<Signature> signatures = new ArrayList<>();

    /** For each overload that could be opened. They are worked out only when asked for. */
    public final List<Supplier<List<PlanRequirement>>> requirements = new ArrayList<>();

    @Nullable Example example;
    boolean generated;
    @Nullable Coverage coverage;
    private @Nullable Costs costs;

    private final Definition definition;

    Result(Definition definition) {
        this.definition = definition;
    }

    /**
     * The lines of the function's own code. Empty if they were not counted, and a note says why.
     */
    public Optional<Coverage> coverage() {
        return Optional.ofNullable(coverage);
    }

    public Definition definition() {
        return definition;
    }

    /** What has been measured of the first overload, if anything has. */
    public Optional<Costs> costs() {
        return Optional.ofNullable(costs);
    }

    void measured(Costs ofAnOverload) {
        costs = costs == null ? ofAnOverload : costs;
    }

    public boolean isOfLaws() {
        return generated;
    }

    public boolean isOfExample() {
        return example != null;
    }

    public Example example() {
        return requireNonNull(example);
    }

    /** Wrong results first, crashes next, NULL last. What a plan confirms follows the laws. */
    public List<Finding> findings() {
        return Stream.of(laws, plans)
                .flatMap(
                        ledger ->
                                ledger.findings().stream()
                                        .sorted(Comparator.comparing(Finding::rank)))
                .collect(toList());
    }

    /** Throws the findings, or prints what has passed. */
    void conclude() {
        if (!findings().isEmpty()) {
            throw failure(findings());
        }
        plans.notes().forEach(System.out::println);
        if (generated) {
            System.out.println(summary());
        }
    }

    /** For laws that hold. */
    public String summary() {
        StringJoiner text = new StringJoiner("\n  ");
        text.add(
                String.format(
                        "%s obeys %s in %s, seed %s.",
                        definition.name(),
                        Report.count(laws.passed().size(), "law"),
                        Report.count(laws.scenarios(), "scenario"),
                        Seed.current()));
        coverage().map(Coverage::toString).ifPresent(text::add);
        text.add(laws.describeRefusals());
        Map<String, List<String>> byReason = new LinkedHashMap<>();
        laws.skipped()
                .forEach(
                        (law, reason) ->
                                byReason.computeIfAbsent(reason, unused -> new ArrayList<>())
                                        .add(law));
        byReason.forEach(
                (reason, names) -> text.add("skipped " + String.join(", ", names) + ": " + reason));
        laws.notes().forEach(text::add);
        laws.advice()
                .forEach(
                        (name, texts) ->
                                texts.forEach(
                                        advice ->
                                                text.add(
                                                        "advice ["
                                                                + name
                                                                + "] "
                                                                + advice.replace("\n", "\n    "))));
        return text.toString();
    }

    private AssertionError failure(List<Finding> findings) {
        Finding first = findings.get(0);
        Report report = new Report(first.headline());
        first.addTo(report);
        for (Finding finding : findings.subList(1, findings.size())) {
            finding.addTo(report.paragraph(RULE).paragraph(finding.headline()));
        }
        if (findings.size() > 1) {
            report.paragraph(RULE);
        }
        report.paragraph(generated ? footer(findings) : "");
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
                    definition.name()
                            + " has "
                            + Report.count(findings.size(), "finding")
                            + (names.isEmpty() ? "." : ": " + names + "."));
        }
        if (findings.stream().anyMatch(Unproven::is)) {
            coverage().ifPresent(found -> lines.add("The laws " + found + "."));
        }
        if (laws.refusals() > 0) {
            lines.add("It " + laws.describeRefusals());
        }
        if (laws.hasEnded()) {
            lines.add("The run has ended there, so later laws are not checked.");
        }
        laws.notes().stream()
                .filter(Search.SLOW::equals)
                .map(StringUtils::capitalize)
                .forEach(lines::add);
        Finding first = findings.get(0);
        if (laws.refusals() > 0
                || findings.stream().anyMatch(finding -> finding.scenario().size() > 0)) {
            lines.add(
                    findings.size() == 1
                            ? Seed.footer(first.stepsFound(), first.scenario().size())
                            : Seed.replayHint());
        }
        return String.join("\n", lines);
    }
}
