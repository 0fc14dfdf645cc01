package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.report.Report;
import dev.udfkit.testkit.internal.scenario.Seed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a run has checked and what it has left out, over all overloads. */
public final class Findings {
    private final Set<Law> passed = EnumSet.noneOf(Law.class);
    private final Map<Law, String> skipped = new EnumMap<>(Law.class);
    private final List<String> notes = new ArrayList<>();
    private long scenarios;

    void passed(Law law, int count) {
        passed.add(law);
        skipped.remove(law);
        scenarios += count;
    }

    void skipped(Law law, String reason) {
        if (!passed.contains(law)) {
            skipped.putIfAbsent(law, reason);
        }
    }

    void note(String text) {
        notes.add(text);
    }

    public Set<Law> passedLaws() {
        return Collections.unmodifiableSet(passed);
    }

    public Map<Law, String> skippedLaws() {
        return Collections.unmodifiableMap(skipped);
    }

    public long scenarios() {
        return scenarios;
    }

    public String summary(String function) {
        Map<String, List<String>> lawsByReason = new LinkedHashMap<>();
        skipped.forEach(
                (law, reason) ->
                        lawsByReason
                                .computeIfAbsent(reason, unused -> new ArrayList<>())
                                .add(law.toString()));
        StringBuilder text =
                new StringBuilder(
                        function
                                + " obeys "
                                + Report.count(passed.size(), "law")
                                + " in "
                                + Report.count(scenarios, "scenario")
                                + ", seed "
                                + Seed.current()
                                + ".");
        lawsByReason.forEach(
                (reason, laws) ->
                        text.append("\n  skipped ")
                                .append(String.join(", ", laws))
                                .append(": ")
                                .append(reason));
        notes.forEach(note -> text.append("\n  ").append(note));
        return text.toString();
    }
}
