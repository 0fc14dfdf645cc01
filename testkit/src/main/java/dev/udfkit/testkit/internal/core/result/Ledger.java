package dev.udfkit.testkit.internal.core.result;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.text.Report;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the laws, or the plans, have shown over all overloads. */
public final class Ledger implements Serializable {

    private final Set<String> passed = new LinkedHashSet<>();
    private final Map<String, String> skipped = new LinkedHashMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Map<String, Set<String>> advice = new LinkedHashMap<>();
    private final Set<String> caveats = new LinkedHashSet<>();
    private final Set<String> outOfTime = new HashSet<>();
    private final Set<String> masked = new HashSet<>();
    private final Map<String, String> escapes = new LinkedHashMap<>();
    private boolean hasComparedRows;
    private long scenarios;
    private long tried;
    private long refusals;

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

    /** This reason wins over any other for which the trial is skipped. */
    public void outOfTime(String trial, String reason) {
        outOfTime.add(trial);
        skipped.put(trial, reason);
    }

    /** Whether time ran out before the trial had shown anything. */
    public boolean hadNoTime(String trial) {
        return outOfTime.contains(trial) && skipped().containsKey(trial);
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
                add(finding.ranked(Grade.WRONG));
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

    public void refused(String trial, Verdict verdict) {
        refusals++;
        if (!masked.contains(trial)) {
            skipped.put(trial, verdict.reason());
        }
    }

    /** A line that turns input down, with the smallest such input. */
    public void escape(String line, String text) {
        escapes.putIfAbsent(line, text);
    }

    /**
     * A result could not be compared, so the trial has not held, whatever its other scenarios show.
     */
    public void mask(String trial, String reason) {
        if (masked.add(trial)) {
            skipped.put(trial, reason);
        }
    }

    /** The trials that have compared something, and have found nothing. */
    public Set<String> passed() {
        return passed.stream()
                .filter(trial -> !isBroken(trial) && !masked.contains(trial))
                .collect(toSet());
    }

    /** The trials that have neither passed nor failed, each with the reason. */
    public Map<String, String> skipped() {
        Map<String, String> reasons = new LinkedHashMap<>(skipped);
        reasons.keySet().removeAll(passed());
        reasons.keySet().removeIf(this::isBroken);
        return reasons;
    }

    /** Those of the skipped trials that were masked. */
    public Map<String, String> masked() {
        Map<String, String> reasons = skipped();
        reasons.keySet().retainAll(masked);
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

    /** For each line that turns input down, its place and the smallest such input. */
    public List<String> escapes() {
        return List.copyOf(escapes.values());
    }

    /** The share refused, and then a line for each of the {@link #escapes}. */
    public String describeRefusals() {
        if (refusals == 0) {
            return "refused no scenario";
        }
        return String.format(
                        Locale.ROOT,
                        "refused %,d of %s (%.1f%%), and each exception would fail a job%s",
                        refusals,
                        Report.count(tried, "scenario"),
                        100.0 * refusals / tried,
                        escapes.isEmpty() ? "" : ":")
                + escapes.values().stream().map(text -> "\n  " + text).collect(joining());
    }
}
