package dev.udfkit.testkit.internal.page;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.PlanRequirement;
import dev.udfkit.testkit.internal.core.result.Result;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says which kinds of query a function can serve. Each kind stands for some of the plans. */
final class QueryGrid {
    /** Each query, with a pattern for the names of its plans. */
    private static final List<Map.Entry<String, String>> QUERIES =
            List.of(
                    Map.entry("GROUP BY", "GROUP_BY|GROUP_BY_PARALLEL|MINI_BATCH|TABLE_API"),
                    Map.entry("Updating input", "GROUP_BY_UPDATING"),
                    Map.entry("Two phases", "TWO_PHASE_.*"),
                    Map.entry("DISTINCT", "DISTINCT"),
                    Map.entry("FILTER", "FILTER"),
                    Map.entry("TUMBLE", "(LEGACY_)?TUMBLE"),
                    Map.entry("HOP", "(LEGACY_)?HOP"),
                    Map.entry("CUMULATE", "CUMULATE"),
                    Map.entry("SESSION", "(LEGACY_)?SESSION"),
                    Map.entry("Bounded OVER", "OVER_(ROWS|RANGE|PROCTIME)"),
                    Map.entry("Unbounded OVER", "OVER_.*_UNBOUNDED|BATCH_OVER"),
                    Map.entry("Batch", "BATCH|BATCH_TWO_PHASE"),
                    Map.entry("RocksDB", "ROCKSDB.*"),
                    Map.entry("State TTL", PlanRequirement.STATE_TTL),
                    Map.entry("Object reuse", "OBJECT_REUSE"),
                    Map.entry("Restore", "CRASH|SAVEPOINT"),
                    Map.entry("On columns", "COLUMNS"),
                    Map.entry("On literals", "LITERALS"),
                    Map.entry("In a watermark", "WATERMARK"),
                    Map.entry("CROSS JOIN", "CROSS_JOIN"),
                    Map.entry("LEFT JOIN", "LEFT_JOIN"));

    private static final String EXPIRY = "ViewExpiry";

    private QueryGrid() {}

    /** Where overloads differ, the worse one counts. */
    static Map<String, Cell> of(Result result) {
        List<List<PlanRequirement>> overloads = result.requirements();
        Map<String, Cell> cells = new HashMap<>();
        for (Map.Entry<String, String> query : QUERIES) {
            String name = query.getKey();
            Predicate<String> isOwn = Pattern.compile(query.getValue()).asMatchPredicate();
            for (List<PlanRequirement> requirements : overloads) {
                List<PlanRequirement> own =
                        requirements.stream()
                                .filter(requirement -> isOwn.test(requirement.plan()))
                                .collect(toList());
                if (!own.isEmpty()) {
                    cells.merge(name, byLaws(name, own, result), Cell::worse);
                }
            }
            if (isOwn.test(PlanRequirement.STATE_TTL)
                    && (result.laws.advice().containsKey(EXPIRY) || result.laws.isBroken(EXPIRY))) {
                cells.merge(name, new Cell(name, State.AT_SOME_RISK, EXPIRY), Cell::worse);
            }
            if (faults(result.plans).map(Finding::trial).anyMatch(isOwn)) {
                cells.merge(
                        name, new Cell(name, State.AT_RISK, "failed on a cluster"), Cell::worse);
            } else if (result.plans.passed().stream().anyMatch(isOwn)) {
                cells.merge(name, new Cell(name, State.RAN, "ran on a cluster"), Cell::worse);
            }
        }
        return cells;
    }

    /** From plain queries to intricate ones. */
    static List<Cell> inOrder(Map<String, Cell> cells) {
        return QUERIES.stream()
                .map(query -> cells.get(query.getKey()))
                .filter(Objects::nonNull)
                .collect(toList());
    }

    private static Cell byLaws(String query, List<PlanRequirement> plans, Result result) {
        Ledger laws = result.laws;
        List<PlanRequirement> served =
                plans.stream().filter(plan -> plan.whyNot().isEmpty()).collect(toList());
        if (served.isEmpty()) {
            return new Cell(query, State.NO, plans.get(0).whyNot().orElseThrow());
        }
        boolean cutShort =
                laws.hasEnded()
                        || laws.findings().stream().anyMatch(finding -> !finding.grade().isFault());
        // What the command has taken for advice is a broken law all the same.
        Stream<Finding> assumed =
                result.findings().stream()
                        .filter(
                                finding ->
                                        finding.grade() == Grade.ADVICE
                                                && laws.masked().containsKey(finding.trial()));
        List<Finding> risks =
                Stream.concat(faults(laws), assumed)
                        .filter(
                                finding ->
                                        served.stream()
                                                .anyMatch(plan -> plan.reliesOn(finding.trial())))
                        .sorted(Comparator.comparing(Finding::grade))
                        .collect(toList());
        if (risks.isEmpty()) {
            return new Cell(query, cutShort ? State.UNKNOWN : State.YES, "");
        }
        String names =
                risks.stream()
                        .map(Finding::trial)
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .collect(joining(", "));
        return new Cell(
                query,
                risks.get(0).grade().compareTo(Grade.FRAGILE) < 0
                        ? State.AT_RISK
                        : State.AT_SOME_RISK,
                names);
    }

    private static Stream<Finding> faults(Ledger ledger) {
        return ledger.findings().stream().filter(finding -> finding.grade().isFault());
    }

    /** Worst first. */
    enum State {
        AT_RISK("at risk", "wrong"),
        AT_SOME_RISK("at risk", "fragile"),
        NO("no", "not-run"),
        RAN("yes", "passed"),
        UNKNOWN("unknown", "inconclusive"),
        YES("yes", "passed");

        final String word;
        final String style;

        State(String word, String style) {
            this.word = word;
            this.style = style;
        }
    }

    static final class Cell {
        final String query;
        final State state;
        final String why;

        Cell(String query, State state, String why) {
            this.query = query;
            this.state = state;
            this.why = Printable.of(why);
        }

        Cell worse(Cell other) {
            return other.state.compareTo(state) < 0 ? other : this;
        }
    }
}
