package dev.udfkit.testkit.internal.page;

import dev.udfkit.testkit.internal.core.result.Costs;
import dev.udfkit.testkit.internal.core.result.RowCost;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** Puts a function's profile in its entry. */
final class CostPlots {
    private CostPlots() {}

    static void add(PageEntry entry, Costs costs) {
        List<RowCost> points = costs.points;
        boolean timed = points.stream().allMatch(point -> point.effort.nanos > 0);
        if (points.size() > 1) {
            entry.plots.add(
                    plot("State of a group", Plot.Unit.BYTES, points, point -> point.stateBytes));
            entry.plots.add(
                    plot(
                            "State read and written for a row",
                            Plot.Unit.BYTES,
                            points,
                            point -> point.bytes));
        }
        if (timed && points.size() > 1) {
            entry.plots.add(
                    plot(
                            "Time for a row, roughly",
                            Plot.Unit.NANOSECONDS,
                            points,
                            point -> point.effort.nanos));
        } else if (timed && !points.isEmpty()) {
            entry.details.add(
                    "A row takes roughly "
                            + Plot.Unit.NANOSECONDS.format(points.get(0).effort.nanos)
                            + " in memory, with Flink's conversions");
        }
        if (!costs.whyIncomplete.isEmpty()) {
            entry.details.add(Printable.of("The profile stops early: " + costs.whyIncomplete));
        }
    }

    private static Plot plot(
            String title, Plot.Unit unit, List<RowCost> points, ToDoubleFunction<RowCost> measure) {
        SortedMap<Integer, Double> byRows = new TreeMap<>();
        points.forEach(point -> byRows.put(point.groupRows, measure.applyAsDouble(point)));
        return new Plot(title, unit, byRows);
    }
}
