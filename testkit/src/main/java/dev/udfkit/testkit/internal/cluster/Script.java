package dev.udfkit.testkit.internal.cluster;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.types.RowKind;

/** All that one source will do. Split {@code i} goes to subtask {@code i}. */
public final class Script {
    final List<List<Event>> splits;
    final boolean reusesBuffers;
    private final AtomicLong watermark = new AtomicLong(Long.MIN_VALUE);

    /**
     * With {@code reusesBuffers}, the source overwrites a row's byte arrays once it has emitted it.
     */
    public Script(List<List<Event>> splits, boolean reusesBuffers) {
        this.splits = splits;
        this.reusesBuffers = reusesBuffers;
    }

    public static Script of(List<Event> events) {
        return new Script(List.of(events), false);
    }

    void noteWatermark(long millis) {
        watermark.accumulateAndGet(millis, Math::max);
    }

    /** The highest that the source has emitted so far. */
    long watermark() {
        return watermark.get();
    }

    boolean isInsertOnly() {
        return splits.stream()
                .flatMap(List::stream)
                .allMatch(event -> event.kind == RowKind.INSERT);
    }
}
