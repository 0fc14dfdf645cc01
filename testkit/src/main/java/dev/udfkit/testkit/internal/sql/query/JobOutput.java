package dev.udfkit.testkit.internal.sql.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Dataflow;
import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Job;
import dev.udfkit.testkit.internal.core.function.Metrics;
import dev.udfkit.testkit.internal.sql.sandbox.DeclaredTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one run of a job has done. */
public final class JobOutput {
    public final Dataflow dataflow;

    /** How many crashes and rescales the job has come back from. */
    public final int restores;

    public final boolean usedStateOffHeap;

    final Metrics metrics;
    private final Map<DeclaredTable, List<Event>> changes = new LinkedHashMap<>();
    private final Map<Integer, Map<DeclaredTable, Integer>> sizesAtPauses;

    JobOutput(
            Job job,
            Set<DeclaredTable> sinks,
            int restores,
            Map<Integer, Map<DeclaredTable, Integer>> sizesAtPauses) {
        this.dataflow = job.dataflow();
        this.restores = restores;
        this.usedStateOffHeap = job.usedStateOffHeap();
        this.metrics = job.channel().metrics;
        this.sizesAtPauses = sizesAtPauses;
        for (DeclaredTable sink : sinks) {
            changes.put(
                    sink,
                    job.channel().rows(sink.channelName()).stream()
                            .map(change -> Event.row(change.kind(), change.row(), 0))
                            .collect(toList()));
        }
    }

    public Set<DeclaredTable> sinks() {
        return changes.keySet();
    }

    public ResultTable table(DeclaredTable sink) {
        return ResultTable.written(sink, changes(sink));
    }

    public boolean pausedAt(int position) {
        return sizesAtPauses.containsKey(position);
    }

    /** The table as it was at one of the run's pauses. */
    public ResultTable tableAt(DeclaredTable sink, int position) {
        int size = requireNonNull(requireNonNull(sizesAtPauses.get(position)).get(sink));
        return ResultTable.written(sink, changes(sink).subList(0, size));
    }

    List<Event> changes(DeclaredTable sink) {
        return requireNonNull(changes.get(sink));
    }
}
