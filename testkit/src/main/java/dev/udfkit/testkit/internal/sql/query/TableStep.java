package dev.udfkit.testkit.internal.sql.query;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.cluster.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** One step of a table's script, in the table's own types. */
final class TableStep {
    static final TableStep CRASH = new TableStep(List.of(), null);

    /** A row, both halves of an update, or a watermark. */
    final List<Event> events;

    /** How far the TTL's clock advances, if that is the step. */
    final @Nullable Duration elapsed;

    private TableStep(List<Event> events, @Nullable Duration elapsed) {
        this.events = events;
        this.elapsed = elapsed;
    }

    static TableStep of(List<Event> events) {
        return new TableStep(List.copyOf(events), null);
    }

    static TableStep elapse(Duration time) {
        return new TableStep(List.of(), time);
    }

    /** A changelog that an earlier job has written. The halves of an update stay together. */
    static List<TableStep> ofChanges(List<Event> changes) {
        List<TableStep> moves = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= changes.size(); end++) {
            if (end == changes.size() || changes.get(end - 1).kind() != RowKind.UPDATE_BEFORE) {
                moves.add(of(changes.subList(start, end)));
                start = end;
            }
        }
        return moves;
    }

    boolean isCrash() {
        return events.isEmpty() && elapsed == null;
    }

    boolean isWatermark() {
        return !events.isEmpty() && !events.get(0).isRow();
    }

    @Override
    public String toString() {
        if (events.isEmpty()) {
            return elapsed == null ? "crash" : "elapse " + elapsed;
        }
        return events.stream().map(Event::toString).collect(joining(" "));
    }
}
