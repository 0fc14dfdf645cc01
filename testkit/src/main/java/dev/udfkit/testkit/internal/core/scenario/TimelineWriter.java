package dev.udfkit.testkit.internal.core.scenario;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.flink.types.RowKind;

/**
 * Makes a timeline of rows: it gives them times and an order of arrival, and adds updates,
 * watermarks, restores and the passing of a TTL.
 */
final class TimelineWriter {
    private static final long SECOND = 1000;
    private static final int MOST_RESTORES = 3;

    private final ProcessCall call;
    private final List<Long> spans;
    private final List<Long> timesToLive;

    TimelineWriter(ProcessTarget target) {
        this.call = target.call();
        this.spans = Spans.of(target);
        this.timesToLive = List.copyOf(target.plan().timesToLive().values());
    }

    /** A timeline has to fill a window and leave it, so it is longer than a group. */
    static int length(Draw draw) {
        return draw.oneIn(60)
                ? draw.between(40, 120)
                : draw.oneIn(2) ? draw.between(7, 20) : draw.between(2, 8);
    }

    List<Step> write(List<Struct> rows, Random random) {
        Draw draw = new Draw(random, false, false);
        List<Step> steps =
                rows.stream()
                        .map(
                                row ->
                                        Timelines.at(
                                                ProcessCall.START,
                                                new Step(RowKind.INSERT, row, 0)))
                        .collect(toCollection(ArrayList::new));
        if (rows.size() < 2) {
            return steps;
        }
        long span = draw.oneIn(5) ? SECOND : draw.pick(spans);
        if (call.hasWatermarks()) {
            placeInTime(steps, span, draw);
        }
        steps = withUpdates(steps, draw);
        steps = call.hasWatermarks() ? withWatermarks(steps, span, draw) : steps;
        for (int left = draw.between(1, MOST_RESTORES); left > 0; left--) {
            insert(steps, ProcessCall.RESTORE, ProcessCall.START, draw);
        }
        for (int left = !timesToLive.isEmpty() && draw.oneIn(3) ? draw.between(1, 2) : 0;
                left > 0;
                left--) {
            insert(
                    steps,
                    ProcessCall.ELAPSE,
                    draw.pick(timesToLive) / draw.between(1, 2) + 1,
                    draw);
        }
        return steps;
    }

    /** Earlier and rounder times. A span that elapses stays as it is. */
    static List<Long> simpler(long time) {
        long offset = time - ProcessCall.START;
        return LongStream.of(
                        0,
                        SECOND,
                        2 * SECOND,
                        3 * SECOND,
                        offset / 2 / SECOND * SECOND,
                        offset / 60_000 * 60_000,
                        offset / SECOND * SECOND)
                .filter(other -> other < offset)
                .distinct()
                .mapToObj(other -> ProcessCall.START + other)
                .collect(toList());
    }

    private static void placeInTime(List<Step> rows, long span, Draw draw) {
        long time = ProcessCall.START + (draw.oneIn(2) ? 0 : span / 2);
        int jumpsOneIn = draw.between(2, 12);
        int tiesOneIn = draw.between(2, 6);
        for (int i = 0; i < rows.size(); i++) {
            rows.set(i, Timelines.at(time, rows.get(i)));
            time +=
                    draw.oneIn(tiesOneIn)
                            ? 0
                            : draw.oneIn(jumpsOneIn)
                                    ? draw.pick(
                                            List.of(
                                                    span / 2,
                                                    span - 1,
                                                    span,
                                                    span + 1,
                                                    2 * span + 1))
                                    : draw.pick(List.of(1L, span / 10, span / 10, span / 4));
        }
        for (int swaps = draw.oneIn(3) ? 0 : draw.between(1, rows.size()); swaps > 0; swaps--) {
            int at = draw.random.nextInt(rows.size());
            Collections.swap(rows, at, Math.min(rows.size() - 1, at + draw.between(1, 3)));
        }
    }

    private List<Step> withUpdates(List<Step> rows, Draw draw) {
        List<Step> steps = new ArrayList<>();
        List<Step> live = new ArrayList<>();
        for (Step row : rows) {
            List<Step> ofItsTable =
                    live.stream()
                            .filter(other -> Timelines.event(other) == Timelines.event(row))
                            .collect(toList());
            Step added = row;
            if (!ofItsTable.isEmpty()
                    && call.tables.get(Timelines.event(row)).takesUpdates
                    && draw.oneIn(2)) {
                Step old = draw.pick(ofItsTable);
                live.remove(old);
                if (draw.oneIn(2)) {
                    steps.add(new Step(RowKind.DELETE, old.row(), 0));
                    continue;
                }
                Struct updated = row.row();
                for (int position : call.key()) {
                    updated = updated.with(position, old.row().get(position));
                }
                steps.add(new Step(RowKind.UPDATE_BEFORE, old.row(), 0));
                added = new Step(RowKind.UPDATE_AFTER, updated, 0);
            }
            steps.add(added);
            live.add(added);
        }
        return steps;
    }

    /** In two timelines of three no watermark makes a row late. */
    private static List<Step> withWatermarks(List<Step> rows, long span, Draw draw) {
        boolean hasty = draw.oneIn(3);
        int oneIn = draw.between(1, 5);
        List<Step> steps = new ArrayList<>();
        long watermark = Long.MIN_VALUE;
        long latest = Long.MIN_VALUE;
        for (int i = 0; i < rows.size(); i++) {
            Step row = rows.get(i);
            steps.add(row);
            latest = Math.max(latest, Timelines.time(row));
            if (row.kind() != RowKind.UPDATE_BEFORE && draw.oneIn(oneIn)) {
                long wish = latest + draw.pick(List.of(-1L, 0L, 0L, span, 2 * span + 1));
                long safe =
                        rows.subList(i + 1, rows.size()).stream()
                                        .mapToLong(Timelines::time)
                                        .min()
                                        .orElse(Long.MAX_VALUE)
                                - 1;
                long next = hasty ? wish : Math.min(wish, safe);
                if (next > watermark) {
                    watermark = next;
                    steps.add(Timelines.event(ProcessCall.WATERMARK, next, rows.get(0).row()));
                }
            }
        }
        return steps;
    }

    private static void insert(List<Step> steps, int event, long time, Draw draw) {
        int at = draw.between(1, steps.size());
        steps.add(
                steps.get(at - 1).kind() == RowKind.UPDATE_BEFORE ? at + 1 : at,
                Timelines.event(event, time, steps.get(0).row()));
    }
}
