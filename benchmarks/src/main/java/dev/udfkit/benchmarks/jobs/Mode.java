package dev.udfkit.benchmarks.jobs;

import java.io.Serializable;
import java.util.Map;

/**
 * How a job bundles its rows and keeps its state. Bundles end by count alone, so that runs can be
 * repeated.
 */
public final class Mode implements Serializable {
    public static final Mode ROW_BY_ROW = new Mode("row by row", Map.of(), 0, 2);

    /** Nothing expires during a run, so this shows the bookkeeping alone. */
    public static final Mode TTL = new Mode("TTL", Map.of("table.exec.state.ttl", "1 d"), 0, 2);

    /**
     * A local bundle of 100 rows holds 99 of the group and a marker, and so yields two partial
     * results. A global bundle of 100 of those stands for 50 local ones.
     */
    public static final Mode TWO_PHASE =
            new Mode("mini-batch", miniBatch(100, "TWO_PHASE"), 99, 50 * 99);

    public final String label;
    final Map<String, String> options;

    /** Rows between markers, or 0 if only the end of a round needs one. */
    final int markerInterval;

    /** The job is sure to answer after any multiple of this many rows. */
    final int smallestRound;

    private Mode(String label, Map<String, String> options, int markerInterval, int smallestRound) {
        this.label = label;
        this.options = options;
        this.markerInterval = markerInterval;
        this.smallestRound = smallestRound;
    }

    static Mode oneBundle(int rows) {
        return new Mode("one bundle", miniBatch(rows + 1, "ONE_PHASE"), 0, rows);
    }

    private static Map<String, String> miniBatch(int size, String phases) {
        return Map.of(
                "table.exec.mini-batch.enabled",
                "true",
                "table.exec.mini-batch.size",
                Integer.toString(size),
                "table.exec.mini-batch.allow-latency",
                "36500 d",
                "table.optimizer.agg-phase-strategy",
                phases);
    }
}
