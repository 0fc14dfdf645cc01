package dev.udfkit.testkit.internal.core.memory;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.text.TextTable;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What has happened in one timeline, and what the function has emitted at each moment. It prints as
 * a table.
 */
public final class TimelineRun {
    private static final int SHOWN_AT_EACH_END = 15;
    private static final int ROWS_SHOWN = 4;
    private static final int TIMERS_SHOWN = 3;

    public final List<Moment> moments = new ArrayList<>();

    /** Those that fire the remaining timers after the last step. */
    public final List<Long> lastWatermarks = new ArrayList<>();

    private final ProcessTarget target;
    private final Timelines timelines;

    /** The timer at which a key had had too many, and got nothing more. */
    @Nullable Moment cutAt;

    /**
     * Flink forgets the watermark at a restore, and sending it again then fires timers that were
     * set in the past.
     */
    boolean hasFiredAtARestore;

    boolean hasEnded;

    /** One step, or one timer. */
    public static final class Moment {
        /** Null for a timer. */
        public final @Nullable Step step;

        public final Struct key;
        public final long time;

        /** The watermark before the step that led to it. */
        public final long watermark;

        public final List<Step> output = new ArrayList<>(0);
        final @Nullable String timerName;

        Moment(
                @Nullable Step step,
                Struct key,
                long time,
                long watermark,
                @Nullable String timerName) {
            this.step = step;
            this.key = key;
            this.time = time;
            this.watermark = watermark;
            this.timerName = timerName;
        }
    }

    TimelineRun(ProcessTarget target) {
        this.target = target;
        this.timelines = new Timelines(target.call());
    }

    /** The table that a query would end with, as whole rows. */
    public Bag result() {
        return resultOf(
                target,
                moments.stream().flatMap(moment -> moment.output.stream()).collect(toList()));
    }

    /**
     * The same for a changelog from anywhere. Without UPDATE_BEFORE, a row replaces the earlier one
     * of its key.
     */
    public static Bag resultOf(ProcessTarget target, List<Step> changes) {
        Bag table = new Bag();
        Map<Object, Struct> byKey = new LinkedHashMap<>();
        boolean upserts = target.upserts();
        for (Step change : changes) {
            if (upserts) {
                byKey.compute(
                        target.keyOfResult(change.row()),
                        (key, old) -> change.adds() ? change.row() : null);
            } else if (change.adds()) {
                table.add(change.row());
            } else {
                table.retract(change.row());
            }
        }
        byKey.values().forEach(table::add);
        return table;
    }

    public Optional<Moment> cutAt() {
        return Optional.ofNullable(cutAt);
    }

    public boolean hasFiredAtARestore() {
        return hasFiredAtARestore;
    }

    @Override
    public synchronized String toString() {
        TextTable table = new TextTable();
        table.add("step", "event", "output");
        int end =
                cutAt == null
                        ? withoutIdleTimers()
                        : Math.min(moments.size(), lastStep() + 1 + TIMERS_SHOWN);
        for (int i = 0; i < end; i++) {
            if (i == SHOWN_AT_EACH_END && end > 2 * SHOWN_AT_EACH_END + 1) {
                table.add("...");
                i = end - SHOWN_AT_EACH_END;
            }
            List<Step> output = moments.get(i).output;
            table.add(
                    String.valueOf(i + 1),
                    describe(moments.get(i)),
                    output.isEmpty() ? "" : output.get(0).toString());
            output.stream()
                    .limit(ROWS_SHOWN)
                    .skip(1)
                    .forEach(row -> table.add("", "", row.toString()));
            if (output.size() > ROWS_SHOWN) {
                table.add("", "", "and " + Report.count(output.size() - ROWS_SHOWN, "more row"));
            }
        }
        if (end < moments.size()) {
            table.add(
                    "...",
                    cutAt == null ? Report.count(moments.size() - end, "more timer") : "and so on",
                    "");
        }
        return target.call().tables.stream()
                        .map(argument -> "  " + argument + "\n")
                        .collect(joining())
                + "\n"
                + table;
    }

    /** Timers that end a finished timeline and emit nothing say little. */
    private int withoutIdleTimers() {
        int end = moments.size();
        int least = lastStep() + 2;
        while (hasEnded && end > least && moments.get(end - 1).output.isEmpty()) {
            end--;
        }
        return end + 1 == moments.size() ? moments.size() : end;
    }

    private int lastStep() {
        return IntStream.iterate(moments.size() - 1, i -> i >= 0, i -> i - 1)
                .filter(i -> moments.get(i).step != null)
                .findFirst()
                .orElse(0);
    }

    synchronized void add(Moment moment) {
        moments.add(moment);
    }

    private String describe(Moment moment) {
        if (moment.step == null) {
            return "timer "
                    + (moment.timerName == null ? "" : ValueText.of(moment.timerName) + " ")
                    + Instant.ofEpochMilli(moment.time)
                    + (moment.key.size() == 0 ? "" : " of " + moment.key);
        }
        boolean isLate =
                Timelines.isRow(moment.step)
                        && target.call().hasWatermarks()
                        && moment.time <= moment.watermark;
        return timelines.describe(moment.step) + (isLate ? ", late" : "");
    }
}
