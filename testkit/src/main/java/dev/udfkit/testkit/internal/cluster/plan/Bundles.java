package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** GROUP BY in mini-batches. A scenario's cut decides where in a bundle it starts. */
final class Bundles extends GroupBy {
    private final int size;
    private final int splits;

    Bundles(int size, int splits) {
        this.size = size;
        this.splits = splits;
    }

    /**
     * Options under which only the size and the end of the input close a bundle, never the clock.
     */
    static Map<String, String> options(int size, boolean twoPhases) {
        return Map.of(
                "table.exec.mini-batch.enabled",
                "true",
                "table.exec.mini-batch.size",
                String.valueOf(size),
                "table.exec.mini-batch.allow-latency",
                "36500 d",
                "table.optimizer.agg-phase-strategy",
                twoPhases ? "TWO_PHASE" : "ONE_PHASE");
    }

    /** Equal rows share a split, so that no retraction overtakes its row. */
    @Override
    List<Placement> place(Scenario scenario) {
        Map<Struct, Integer> splitOfRow = new HashMap<>();
        List<Placement> placements = Placement.of(scenario);
        placements.forEach(
                placement ->
                        placement.split =
                                splitOfRow.computeIfAbsent(
                                        placement.step.row(), row -> splitOfRow.size() % splits));
        return placements;
    }

    @Override
    int padding(Scenario scenario, int emitted) {
        return Math.floorMod(scenario.chosen(Plans.CUT) - emitted, size);
    }

    @Override
    String describe(Scenario scenario) {
        if (splits > 1) {
            return scenario.toString();
        }
        return Placement.of(scenario).stream()
                .collect(
                        Collectors.groupingBy(
                                placement ->
                                        (placement.index + scenario.chosen(Plans.CUT) % size)
                                                / size,
                                TreeMap::new,
                                toList()))
                .values()
                .stream()
                .map(
                        bundle ->
                                bundle.stream()
                                        .map(placement -> placement.step.toString())
                                        .collect(joining(" ", "[", "]")))
                .collect(joining(" "));
    }
}
