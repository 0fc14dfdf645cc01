package dev.udfkit.testkit.internal.cluster.plan;

import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** One step of a scenario, and where and when a plan's source emits it. */
final class Placement {
    final Step step;

    /**
     * The step's number among those that the plan gets, or -1 for a row that the plan has added.
     */
    final int index;

    /** The source emits the rows of all scenarios phase by phase. */
    int phase;

    int split;
    int second = 1;

    /** Whether the row passes the FILTER. */
    boolean counts = true;

    Placement(Step step, int index) {
        this.step = step;
        this.index = index;
    }

    static List<Placement> of(Scenario scenario) {
        List<Placement> placements = new ArrayList<>();
        scenario.steps().forEach(step -> placements.add(new Placement(step, placements.size())));
        return placements;
    }

    /** Cuts the rows into up to three consecutive parts, none empty, and gives this one's. */
    int third(Scenario scenario) {
        int size = scenario.size();
        int first = 1 + scenario.chosen(Plans.CUT) % Math.max(1, size - 2);
        int second =
                size < 3 ? size : first + 1 + scenario.chosen(Plans.CUT) / 2 % (size - 1 - first);
        return index < first ? 0 : index < second ? 1 : 2;
    }

    static LocalDateTime time(int second) {
        return LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
    }
}
