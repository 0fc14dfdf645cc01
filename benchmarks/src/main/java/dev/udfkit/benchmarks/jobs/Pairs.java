package dev.udfkit.benchmarks.jobs;

import java.util.ArrayList;
import java.util.List;

/** Races two queries of nearly the same cost, each time in a new pair of jobs. */
public final class Pairs {
    /** The JIT treats every job a little differently, so one pair of jobs says too little. */
    private static final int PAIRS = Rows.SMOKE ? 1 : 4;

    private static final Load LOAD = new Load(10_000, Values.LONGS);

    private Pairs() {}

    /** Our cost as a multiple of the peer's, in each pair. */
    public static List<Double> ratios(Query peer, Query ours, Backend backend) throws Exception {
        List<Double> ratios = new ArrayList<>();
        for (int pair = 0; pair < PAIRS; pair++) {
            // The job that starts second can be the slower, whichever it is.
            ratios.add(pair % 2 == 0 ? ratio(peer, ours, backend) : 1 / ratio(ours, peer, backend));
        }
        return ratios;
    }

    private static double ratio(Query first, Query second, Backend backend) throws Exception {
        try (Job firstJob = new Job(first, LOAD, backend, Mode.ROW_BY_ROW, null);
                Job secondJob = new Job(second, LOAD, backend, Mode.ROW_BY_ROW, null)) {
            return new Race(firstJob, secondJob).ratio();
        }
    }
}
