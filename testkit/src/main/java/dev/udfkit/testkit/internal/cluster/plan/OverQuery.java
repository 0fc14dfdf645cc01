package dev.udfkit.testkit.internal.cluster.plan;

import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An OVER window, which gives a result for each row. */
final class OverQuery extends Query {
    private static final int RANGE_SECONDS = 4;
    private static final int TICK_SECONDS = 3;

    private final Clock clock;
    private final boolean byRange;
    private final boolean bounded;

    private OverQuery(Clock clock, boolean byRange, boolean bounded) {
        this.clock = clock;
        this.byRange = byRange;
        this.bounded = bounded;
    }

    static OverQuery rows(Clock clock, boolean bounded) {
        return new OverQuery(clock, false, bounded);
    }

    static OverQuery range(boolean bounded) {
        return new OverQuery(Clock.EVENT_TIME, true, bounded);
    }

    @Override
    String sql(String arguments) {
        String order = clock == Clock.PROCESSING_TIME ? Columns.PROCTIME : Columns.TIME;
        String start =
                !bounded ? "UNBOUNDED" : byRange ? "INTERVAL '" + RANGE_SECONDS + "' SECOND" : "1";
        return "SELECT "
                + Columns.KEY
                + ", "
                + Columns.STEP
                + ", "
                + calls(arguments, " OVER w")
                + " FROM "
                + Columns.INPUT
                + " WINDOW w AS (PARTITION BY "
                + Columns.KEY
                + " ORDER BY "
                + order
                + (byRange ? " RANGE" : " ROWS")
                + " BETWEEN "
                + start
                + " PRECEDING AND CURRENT ROW)";
    }

    /** In a RANGE, rows follow each other at once, within the range and beyond it, in turn. */
    @Override
    List<Placement> place(Scenario scenario) {
        List<Placement> placements = Placement.of(scenario);
        for (int i = 1; i < placements.size(); i++) {
            placements.get(i).second =
                    placements.get(i - 1).second
                            + (byRange ? (i + scenario.chosen(Plans.CUT)) % 3 * TICK_SECONDS : 1);
        }
        return placements;
    }

    @Override
    Map<Object, List<Step>> slots(List<Placement> placements) {
        Map<Object, List<Step>> slots = new LinkedHashMap<>();
        int reach = !bounded ? Integer.MAX_VALUE : byRange ? RANGE_SECONDS : 1;
        List<Step> steps = steps(placements.stream());
        int start = 0;
        int end = 0;
        for (Placement current : placements) {
            while (current.second - placements.get(start).second > reach) {
                start++;
            }
            while (end < placements.size() && placements.get(end).second <= current.second) {
                end++;
            }
            slots.put(current.index, steps.subList(start, end));
        }
        return slots;
    }

    @Override
    Clock clock() {
        return clock;
    }

    @Override
    String describe(Scenario scenario) {
        return byRange ? withTimes(place(scenario)) : scenario.toString();
    }

    @Override
    String describeSlot(Object slot) {
        return "the frame of row " + ((Integer) slot + 1);
    }
}
