package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** GROUP BY over a group in two parts: before and after a disruption, or in two splits. */
final class Halves extends GroupBy {
    private final boolean inSplits;
    private final List<Event> between;

    private Halves(boolean inSplits, List<Event> between) {
        this.inSplits = inSplits;
        this.between = between;
    }

    static Halves inTwoSplits() {
        return new Halves(true, List.of());
    }

    static Halves around(Event... between) {
        return new Halves(false, List.of(between));
    }

    @Override
    List<Placement> place(Scenario scenario) {
        int first =
                scenario.size() - 1 - scenario.chosen(Plans.CUT) % Math.max(1, scenario.size() - 1);
        List<Placement> placements = Placement.of(scenario);
        for (Placement placement :
                placements.subList(
                        Math.max(first, Math.min(1, placements.size())), placements.size())) {
            placement.split = inSplits ? 1 : 0;
            placement.phase = inSplits ? 0 : 1;
        }
        return placements;
    }

    @Override
    List<Event> afterPhase(int phase) {
        return phase == 0 ? between : List.of();
    }

    @Override
    String describe(Scenario scenario) {
        return place(scenario).stream()
                .collect(
                        Collectors.groupingBy(
                                placement -> placement.split + placement.phase,
                                TreeMap::new,
                                Collectors.mapping(
                                        placement -> placement.step.toString(), joining(" "))))
                .values()
                .stream()
                .collect(joining(" | "));
    }
}
