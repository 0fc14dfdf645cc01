package dev.udfkit.testkit.internal.core.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.TableArgument;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.flink.types.RowKind;

/**
 * Reads and rewrites the scenarios of one call of a process table function. See {@link ProcessCall}
 * for what a step holds.
 */
public final class Timelines {
    private final ProcessCall call;
    private final List<Integer> key;

    public Timelines(ProcessCall call) {
        this.call = call;
        this.key = call.key();
    }

    /** The scenario in one line, for any kind of function. */
    public static String describe(Target target, Scenario scenario) {
        return target.signature()
                .call()
                .map(Timelines::new)
                .map(
                        timelines ->
                                scenario.steps().stream()
                                        .filter(step -> event(step) != ProcessCall.RESTORE)
                                        .map(timelines::describe)
                                        .collect(joining(", ")))
                .orElseGet(
                        () ->
                                target.kind().aggregates()
                                        ? scenario.toString()
                                        : "eval" + scenario.steps().get(0).row());
    }

    public static int event(Step step) {
        return (Integer) requireNonNull(step.row().get(ProcessCall.EVENT));
    }

    public static boolean isRow(Step step) {
        return event(step) >= 0;
    }

    public static long time(Step step) {
        return (Long) requireNonNull(step.row().get(ProcessCall.TIME));
    }

    public static Step at(long time, Step step) {
        return step.withRow(step.row().with(ProcessCall.TIME, time));
    }

    /** A step that is no row. It takes its unused fields from any other. */
    public static Step event(int event, long time, Struct any) {
        return new Step(
                RowKind.INSERT, any.with(ProcessCall.EVENT, event).with(ProcessCall.TIME, time), 0);
    }

    public static Scenario keeping(Scenario scenario, Predicate<Step> wanted) {
        return scenario.withSteps(scenario.steps().stream().filter(wanted).collect(toList()));
    }

    public static Scenario without(int event, Scenario scenario) {
        return keeping(scenario, step -> event(step) != event);
    }

    public Scenario withoutLateRows(Scenario scenario) {
        long watermark = Long.MIN_VALUE;
        List<Step> onTime = new ArrayList<>();
        for (Step step : scenario.steps()) {
            watermark =
                    event(step) == ProcessCall.WATERMARK
                            ? Math.max(watermark, time(step))
                            : watermark;
            if (!isRow(step) || time(step) > watermark || !call.hasWatermarks()) {
                onTime.add(step);
            }
        }
        return scenario.withSteps(onTime);
    }

    /** The rows change places among themselves, so none becomes late that was not. */
    public static Scenario inTimeOrder(Scenario scenario, boolean reversingTies) {
        List<Step> rows =
                keeping(scenario, Timelines::isRow).steps().stream()
                        .collect(toCollection(ArrayList::new));
        if (reversingTies) {
            Collections.reverse(rows);
        }
        rows.sort(Comparator.comparingLong(Timelines::time));
        Iterator<Step> sorted = rows.iterator();
        return scenario.withSteps(
                scenario.steps().stream()
                        .map(step -> isRow(step) ? sorted.next() : step)
                        .collect(toList()));
    }

    /** Half of an update, which shrinking may leave, is a delete or an insert. */
    public List<Step> withWholeUpdates(Scenario scenario) {
        List<Step> steps = new ArrayList<>(scenario.steps());
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            if (step.kind() == RowKind.UPDATE_BEFORE
                    && i + 1 < steps.size()
                    && steps.get(i + 1).kind() == RowKind.UPDATE_AFTER
                    && keyOf(step).equals(keyOf(steps.get(i + 1)))) {
                i++;
            } else if (step.kind() == RowKind.UPDATE_BEFORE
                    || step.kind() == RowKind.UPDATE_AFTER) {
                steps.set(
                        i, new Step(step.adds() ? RowKind.INSERT : RowKind.DELETE, step.row(), 0));
            }
        }
        return steps;
    }

    public Struct keyOf(Step row) {
        return new Struct(key.stream().map(row.row()::get).collect(toList()));
    }

    /**
     * For each key the timeline with only its rows. With row semantics each row is a key of its
     * own.
     */
    public List<Scenario> byKey(Scenario scenario) {
        List<Step> rows = keeping(scenario, Timelines::isRow).steps();
        if (!call.hasSets()) {
            // A retraction has no timeline without the row that it takes back.
            return scenario.hasRetractions()
                    ? List.of(scenario)
                    : IntStream.range(0, scenario.size())
                            .filter(i -> isRow(scenario.steps().get(i)))
                            .mapToObj(
                                    row ->
                                            scenario.withSteps(
                                                    IntStream.range(0, scenario.size())
                                                            .filter(
                                                                    i ->
                                                                            i == row
                                                                                    || !isRow(
                                                                                            scenario.steps()
                                                                                                    .get(
                                                                                                            i)))
                                                            .mapToObj(scenario.steps()::get)
                                                            .collect(toList())))
                            .collect(toList());
        }
        return rows.stream()
                .map(this::keyOf)
                .distinct()
                .map(one -> keeping(scenario, step -> !isRow(step) || keyOf(step).equals(one)))
                .collect(toList());
    }

    /** The timeline of the key that has the most rows. */
    public Scenario ofOneKey(Scenario scenario) {
        return byKey(scenario).stream()
                .max(Comparator.comparingInt(Scenario::size))
                .orElse(scenario);
    }

    public TableArgument tableOf(Step row) {
        return call.tables.get(event(row));
    }

    /** The row as its table has it. */
    public Struct valuesOf(Step row) {
        return tableOf(row).rowOf(row.row());
    }

    public String describe(Step step) {
        switch (event(step)) {
            case ProcessCall.WATERMARK:
                return "watermark " + Instant.ofEpochMilli(time(step));
            case ProcessCall.RESTORE:
                return "restore";
            case ProcessCall.ELAPSE:
                return Duration.ofMillis(time(step)) + " elapses";
            default:
                return (call.tables.size() == 1 ? "" : tableOf(step).name + " ")
                        + step.kind().shortString()
                        + valuesOf(step);
        }
    }
}
