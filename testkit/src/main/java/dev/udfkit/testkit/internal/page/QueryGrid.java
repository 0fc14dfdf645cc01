package dev.udfkit.testkit.internal.page;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.check.Result;
import dev.udfkit.testkit.internal.plan.Demand;
import dev.udfkit.testkit.internal.run.Finding;
import dev.udfkit.testkit.internal.run.Ledger;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
                    Map.entry("Unbounded OVER", "OVER_.*_UNBOUNDED"),
                    Map.entry("Batch", "BATCH.*"),
                    Map.entry("RocksDB", "ROCKSDB.*"),
                    Map.entry("Object reuse", "OBJECT_REUSE"),
                    Map.entry("Restore", "CRASH|SAVEPOINT"),
                    Map.entry("On columns", "COLUMNS"),
                    Map.entry("On literals", "LITERALS"),
                    Map.entry("In a watermark", "WATERMARK"),
                    Map.entry("CROSS JOIN", "CROSS_JOIN"),
                    Map.entry("LEFT JOIN", "LEFT_JOIN"));

    private QueryGrid() {}

    /** Where overloads differ, the worse one counts. */
    static Map<String, Cell> of(Result result) {
        Map<String, Cell> cells = new LinkedHashMap<>();
        for (Supplier<List<Demand>> overload : result.demands) {
            List<Demand> demands = overload.get();
            for (Map.Entry<String, String> query : QUERIES) {
                Pattern plans = Pattern.compile(query.getValue());
                List<Demand> own =
                        demands.stream()
                                .filter(demand -> plans.matcher(demand.plan()).matches())
                                .collect(toList());
                if (!own.isEmpty()) {
                    cells.merge(query.getKey(), cell(query.getKey(), own, result), Cell::worse);
                }
            }
        }
        return cells;
    }

    private static Cell cell(String query, List<Demand> plans, Result result) {
        List<Demand> served =
                plans.stream().filter(plan -> plan.whyNot().isEmpty()).collect(toList());
        if (served.isEmpty()) {
            return new Cell(query, State.NO, plans.get(0).whyNot().orElseThrow());
        }
        Predicate<String> isOwn =
                name -> served.stream().anyMatch(plan -> plan.plan().equals(name));
        Optional<Finding> inLaw =
                faults(result.laws)
                        .filter(
                                fault ->
                                        served.stream()
                                                .anyMatch(plan -> plan.reliesOn(fault.trial())))
                        .findFirst();
        if (faults(result.plans).map(Finding::trial).anyMatch(isOwn)) {
            return new Cell(query, State.AT_RISK, "failed on a cluster");
        } else if (inLaw.isPresent()) {
            return new Cell(query, State.AT_RISK, inLaw.get().trial());
        } else if (result.plans.passed().stream().anyMatch(isOwn)) {
            return new Cell(query, State.RAN, "ran on a cluster");
        }
        boolean cutShort =
                result.laws.hasEnded()
                        || result.laws.findings().stream()
                                .anyMatch(finding -> !Entries.isFault(finding));
        return new Cell(query, cutShort ? State.UNKNOWN : State.YES, "");
    }

    private static Stream<Finding> faults(Ledger ledger) {
        return ledger.findings().stream().filter(Entries::isFault);
    }

    /** Worst first. */
    enum State {
        AT_RISK("at risk", "fault"),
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

    static final class Cell implements Serializable {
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
