package dev.udfkit.testkit.internal.cluster;

import dev.udfkit.testkit.internal.core.value.Struct;
import java.time.Instant;
import java.util.List;
import org.apache.flink.types.RowKind;

/** One thing that a scripted source does. */
public final class Event {
    /** Waits until the harness lets the source go on. */
    public static final Event PAUSE =
            new Event(Type.PAUSE, RowKind.INSERT, new Struct(List.of()), 0);

    /** Fails the job, the first time only. */
    public static final Event CRASH =
            new Event(Type.CRASH, RowKind.INSERT, new Struct(List.of()), 0);

    final Type type;
    final RowKind kind;
    final Struct row;
    final long millis;

    private Event(Type type, RowKind kind, Struct row, long millis) {
        this.type = type;
        this.kind = kind;
        this.row = row;
        this.millis = millis;
    }

    /** Only DataStream reads the timestamp. A table takes it from its column. */
    public static Event row(RowKind kind, Struct row, long timestampMillis) {
        return new Event(Type.ROW, kind, row, timestampMillis);
    }

    public static Event watermark(long millis) {
        return new Event(Type.WATERMARK, RowKind.INSERT, new Struct(List.of()), millis);
    }

    /** Whether any of them is an update or a delete. */
    public static boolean anyUpdates(List<Event> events) {
        return events.stream().anyMatch(event -> event.kind() != RowKind.INSERT);
    }

    public boolean isRow() {
        return type == Type.ROW;
    }

    public RowKind kind() {
        return kind;
    }

    public Struct values() {
        return row;
    }

    /** Whether a row enters its table, rather than leaves it. */
    public boolean adds() {
        return kind == RowKind.INSERT || kind == RowKind.UPDATE_AFTER;
    }

    @Override
    public String toString() {
        return isRow() ? kind.shortString() + row : "watermark " + Instant.ofEpochMilli(millis);
    }

    enum Type {
        ROW,
        WATERMARK,
        PAUSE,
        CRASH
    }
}
