package dev.udfkit.testkit.internal.cluster;

import java.util.List;
import org.apache.flink.types.RowKind;

/** All that one source will do. Split {@code i} goes to subtask {@code i}. */
public final class Script {
    final List<List<Event>> splits;
    final boolean reusesBuffers;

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

    boolean isInsertOnly() {
        return splits.stream()
                .flatMap(List::stream)
                .allMatch(event -> event.kind == RowKind.INSERT);
    }
}
