package dev.udfkit.testkit.internal.core.result;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.text.Report;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What the laws, or the plans, have shown over all overloads. */
public final class Ledger implements Serializable {
    private static final int LONGEST_SHOWN = 12;

    private final Set<String> passed = new LinkedHashSet<>();
    private final Map<String, String> skipped = new LinkedHashMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Map<String, Set<String>> advice = new LinkedHashMap<>();
    private final Set<String> caveats = new LinkedHashSet<>();
    private boolean hasComparedRows;
    private long scenarios;
    private long tried;
    private long refusals;
    private String smallestRefusal = "";
    private long smallestSize = Long.MAX_VALUE;

    public void add(Finding finding) {
        if (findings.stream().noneMatch(known -> known.cause().equals(finding.cause()))) {
            findings.add(finding);
        }
    }

    /** For a finding that has turned out to be part of another. */
    public void withdraw(Finding finding) {
        findings.remove(finding);
    }

    public void skip(String trial, String reason) {
        skipped.putIfAbsent(trial, reason);
    }

    /** Work that was left undone, which even the shortest report mentions. */
    public void caveat(String text) {
        caveats.add(text);
    }

    public List<String> caveats() {
        return List.copyOf(caveats);
    }

    /** Something to print with the result. */
    public void note(String text) {
        notes.add(text);
    }

    /**
     * Something that may be a fault, to print with a pass.
     *
     * @param name the name of the kind of advice
     * @param text a sentence or two that say where, what follows from it, and what to write
     */
    public void advise(String name, String text) {
        advice.computeIfAbsent(name, unused -> new LinkedHashSet<>()).add(text);
    }

    /** Drops the advice that the test ignores, and turns what it fails on into findings. */
    public void settleAdvice(String function, Options options) {
        options.get(Options.IGNORED_ADVICE)
                .forEach(
                        (name, reason) -> {
                            if (advice.remove(name) != null) {
                                note("ignored " + name + ": " + reason);
                            }
                        });
        for (String name : options.get(Options.FAILING_ADVICE)) {
            Set<String> texts = advice.remove(name);
            if (texts != null) {
                Finding finding =
                        new Finding(name, function + " gets advice that the test fails on.");
                texts.forEach(finding::note);
                add(finding.ranked(Finding.Rank.WRONG));
            }
        }
    }

    public void record(String trial, Verdict verdict) {
        tried++;
        if (verdict.passes()) {
            passed.add(trial);
            scenarios++;
        } else if (!verdict.fails()) {
            skip(trial, verdict.reason());
        }
    }

    public void refused(String trial, Scenario scenario, Verdict verdict, boolean aggregates) {
        refusals++;
        skipped.put(trial, verdict.reason());
        FunctionFailure failure = verdict.failure().orElseThrow();
        boolean needsRows = aggregates && (scenario.size() > 1 || failure.row() == null);
        long size = (needsRows ? scenario.size() : 0) * 10_000L;
        if (size <= smallestSize) {
            size += Math.min(9_999, String.valueOf(needsRows ? scenario : failure.row()).length());
        }
        if (size < smallestSize) {
            smallestSize = size;
            smallestRefusal =
                    StringUtils.abbreviate(
                            (needsRows
                                            ? "on "
                                                    + (scenario.size() > LONGEST_SHOWN
                                                            ? Report.count(scenario.size(), "step")
                                                            : scenario)
                                                    + ", "
                                            : "")
                                    + "it "
                                    + failure.describe(),
                            400);
        }
    }

    /** The trials that have compared something, and have found nothing. */
    public Set<String> passed() {
        return passed.stream().filter(trial -> !isBroken(trial)).collect(toSet());
    }

    /** The trials that have neither passed nor failed, each with the reason. */
    public Map<String, String> skipped() {
        Map<String, String> reasons = new LinkedHashMap<>(skipped);
        reasons.keySet().removeIf(trial -> passed.contains(trial) || isBroken(trial));
        return reasons;
    }

    /** A law that takes generated rows has held. */
    public void noteRowsCompared() {
        hasComparedRows = true;
    }

    public boolean hasComparedRows() {
        return hasComparedRows;
    }

    public boolean isBroken(String trial) {
        return findings.stream().anyMatch(finding -> finding.trial().equals(trial));
    }

    public boolean hasEnded() {
        return findings.stream().anyMatch(Finding::endsTheRun);
    }

    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    /** The texts of each kind of advice, by its name. */
    public Map<String, List<String>> advice() {
        Map<String, List<String>> copy = new LinkedHashMap<>();
        advice.forEach((name, texts) -> copy.put(name, List.copyOf(texts)));
        return copy;
    }

    /** With the caveats. */
    public List<String> notes() {
        return Stream.concat(caveats.stream(), notes.stream()).distinct().collect(toList());
    }

    /** How many scenarios have passed. */
    public long scenarios() {
        return scenarios;
    }

    public long refusals() {
        return refusals;
    }

    /** The share refused, and the smallest such call. */
    public String describeRefusals() {
        return refusals == 0
                ? "refused no scenario"
                : String.format(
                        Locale.ROOT,
                        "refused %,d of %s (%.1f%%); the smallest: %s",
                        refusals,
                        Report.count(tried, "scenario"),
                        100.0 * refusals / tried,
                        smallestRefusal);
    }
}
