package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.GroupWindow;
import org.apache.flink.table.api.Session;
import org.apache.flink.table.api.Slide;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.Tumble;

/** An aggregation in windows, as a table function or in the older group window syntax. */
final class WindowQuery extends Query {
    private final Window window;
    private final boolean legacy;

    WindowQuery(Window window, boolean legacy) {
        this.window = window;
        this.legacy = legacy;
    }

    Window window() {
        return window;
    }

    @Override
    String sql(String arguments) {
        if (legacy) {
            String parameters = "(" + Columns.TIME + ", " + window.intervals + ")";
            return "SELECT "
                    + Columns.KEY
                    + ", "
                    + window
                    + "_END"
                    + parameters
                    + ", "
                    + calls(arguments, "")
                    + " FROM "
                    + Columns.INPUT
                    + " GROUP BY "
                    + Columns.KEY
                    + ", "
                    + window
                    + parameters;
        }
        String table =
                "TABLE "
                        + Columns.INPUT
                        + (window == Window.SESSION ? " PARTITION BY " + Columns.KEY : "");
        return "SELECT "
                + Columns.KEY
                + ", window_end, "
                + calls(arguments, "")
                + " FROM TABLE("
                + window
                + "("
                + table
                + ", DESCRIPTOR("
                + Columns.TIME
                + "), "
                + window.intervals
                + ")) GROUP BY "
                + Columns.KEY
                + ", window_start, window_end";
    }

    @Override
    Table table(Table input, ApiExpression call, ApiExpression[] resultColumns, boolean flat) {
        return input.window(groupWindow())
                .groupBy(Expressions.$("w"), Expressions.$(Columns.KEY))
                .flatAggregate(call)
                .select(selection(Expressions.$("w").end(), resultColumns));
    }

    private GroupWindow groupWindow() {
        ApiExpression time = Expressions.$(Columns.TIME);
        switch (window) {
            case TUMBLE:
                return Tumble.over(Expressions.lit(Window.SLICE).seconds()).on(time).as("w");
            case HOP:
                return Slide.over(Expressions.lit(Window.SIZE).seconds())
                        .every(Expressions.lit(Window.SLICE).seconds())
                        .on(time)
                        .as("w");
            default:
                return Session.withGap(Expressions.lit(Window.GAP).seconds()).on(time).as("w");
        }
    }

    @Override
    List<Placement> place(Scenario scenario) {
        List<Placement> placements = Placement.of(scenario);
        for (Placement placement : placements) {
            placement.phase = placement.third(scenario);
            placement.second = window.second(placement.phase, scenario.chosen(Plans.CUT));
        }
        return placements;
    }

    @Override
    Map<Object, List<Step>> slots(List<Placement> placements) {
        List<Integer> seconds =
                placements.stream().map(placement -> placement.second).distinct().collect(toList());
        Map<Object, List<Step>> slots = new LinkedHashMap<>();
        for (Placement placement : placements) {
            window.ends(placement.second, seconds)
                    .forEach(
                            end ->
                                    slots.computeIfAbsent(
                                                    Placement.time(end),
                                                    unused -> new ArrayList<>())
                                            .add(placement.step));
        }
        return slots;
    }

    /** The local phase flushes at a watermark only if that closes a window with rows in it. */
    @Override
    int padding(Scenario scenario, int emitted) {
        return window == Window.TUMBLE && emitted == 0 ? 1 : 0;
    }

    /** Sessions must stay open for the row that bridges them. */
    @Override
    List<Event> afterPhase(int phase) {
        return phase == 0 && window != Window.SESSION
                ? List.of(Event.watermark(Window.SLICE * 1000L))
                : List.of();
    }

    @Override
    Clock clock() {
        return Clock.EVENT_TIME;
    }

    @Override
    Optional<String> whyNot(Aggregate aggregate) {
        return aggregate.emitsUpdates()
                ? Optional.of("Flink cannot compile emitUpdateWithRetract in a window")
                : Optional.empty();
    }

    @Override
    String describe(Scenario scenario) {
        return withTimes(place(scenario));
    }

    @Override
    String describeSlot(Object slot) {
        return "the one that ends at "
                + ((LocalDateTime) slot).toEpochSecond(ZoneOffset.UTC)
                + " s";
    }
}
