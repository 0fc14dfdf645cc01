package dev.udfkit.benchmarks.jobs;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs two jobs in alternating rounds, so that both meet the same machine. */
public final class Race {
    private static final long ROUND_NANOS = Rows.SMOKE ? 2_000_000 : 40_000_000;
    private static final long MAX_WARM_UP_NANOS = Rows.SMOKE ? 0 : 1_500_000_000;
    private static final int QUIET_ROUNDS = 5;
    private static final int QUIET_MILLIS = 10;
    private static final int ROUNDS = Rows.SMOKE ? 1 : 41;

    /** How far a peer that rounds may be from the exact result. */
    private static final double ROUNDING = 1e-6;

    /** One job's costs. */
    public static final class Lane {
        private final Job job;
        private final List<Double> nanosPerRow = new ArrayList<>();
        private long roundRows;
        private long measuredRows;
        private long processNanos;

        private Lane(Job job) {
            this.job = job;
            this.roundRows = job.mode.smallestRound;
        }

        /** The CPU time of the task threads for one row, in the median round. */
        public double nanosPerRow() {
            return median(nanosPerRow);
        }

        /** The same for the whole process, with garbage collection and RocksDB's own threads. */
        public double processNanosPerRow() {
            return (double) processNanos / measuredRows;
        }

        /** Finds a round that is long enough, and repeats it until the JIT has gone quiet. */
        private void warmUp() throws Exception {
            while (job.run(roundRows) < ROUND_NANOS) {
                roundRows *= 2;
            }
            CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
            long spent = 0;
            for (int quiet = 0; quiet < QUIET_ROUNDS && spent < MAX_WARM_UP_NANOS; ) {
                long compiling = jit.getTotalCompilationTime();
                long nanos = job.run(roundRows);
                spent += nanos;
                roundRows *= nanos < ROUND_NANOS / 2 ? 2 : 1;
                quiet = jit.getTotalCompilationTime() - compiling <= QUIET_MILLIS ? quiet + 1 : 0;
            }
        }

        private void measure() throws Exception {
            OperatingSystemMXBean system =
                    ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
            long before = system.getProcessCpuTime();
            nanosPerRow.add((double) job.run(roundRows) / roundRows);
            processNanos += system.getProcessCpuTime() - before;
            measuredRows += roundRows;
        }
    }

    public final Lane peer;
    public final Lane ours;

    /** For two jobs that must give the same changelog. */
    public Race(Job peerJob, Job ourJob) throws Exception {
        this(peerJob, ourJob, false);
    }

    /** If the peer {@code rounds} as it goes, its results only have to be close to ours. */
    public Race(Job peerJob, Job ourJob, boolean rounds) throws Exception {
        peer = new Lane(peerJob);
        ours = new Lane(ourJob);
        compareResults(rounds);
        for (Lane lane : List.of(peer, ours)) {
            lane.warmUp();
        }
        for (int round = 0; round < ROUNDS; round++) {
            peer.measure();
            ours.measure();
        }
    }

    /** Our cost as a multiple of the peer's. */
    public double ratio() {
        return ours.nanosPerRow() / peer.nanosPerRow();
    }

    public static double median(List<Double> samples) {
        double[] sorted = samples.stream().mapToDouble(sample -> sample).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** Gives both jobs the same rows for as long as the slower one can keep up. */
    private void compareResults(boolean rounds) throws Exception {
        long rows = peer.roundRows;
        for (long slowest = 0; slowest < ROUND_NANOS || rows < 16; rows *= 2) {
            slowest = Math.max(peer.job.run(rows), ours.job.run(rows));
            if (rounds
                    ? !areClose(peer.job.last(), ours.job.last())
                    : peer.job.checksum() != ours.job.checksum()) {
                throw new AssertionError(
                        "The two jobs gave different changelogs, which end in "
                                + peer.job.last()
                                + " and "
                                + ours.job.last()
                                + ".");
            }
        }
    }

    private static boolean areClose(@Nullable Object first, @Nullable Object second) {
        return first instanceof Double
                && second instanceof Double
                && Math.abs((Double) first / (Double) second - 1) < ROUNDING;
    }
}
