package dev.udfkit.benchmarks.profile;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;

import dev.udfkit.benchmarks.jobs.Backend;
import dev.udfkit.benchmarks.jobs.Report;
import dev.udfkit.benchmarks.jobs.Rows;
import dev.udfkit.examples.ordered.Median;
import dev.udfkit.examples.tally.Mean;
import dev.udfkit.testkit.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.UserDefinedFunction;

/** Holds the profile of five aggregates to real jobs. Fails if a size is off by over a tenth. */
public final class Main {
    private static final int ROWS = Rows.SMOKE ? 100 : 1_000;
    private static final int GROUPS = Rows.SMOKE ? 20 : 100;

    private Main() {}

    public static void main(String[] arguments) throws Exception {
        List<Class<? extends AggregateFunction<?, ?>>> functions =
                List.of(
                        Mean.class,
                        Aggregates.DistinctInMapView.class,
                        Median.class,
                        Aggregates.DistinctInListView.class,
                        Aggregates.DistinctInMap.class);
        List<Object[]> lines = new ArrayList<>();
        boolean close = true;
        if (!Rows.SMOKE) {
            // Or the first aggregate would pay for compiling Flink.
            new FillingJob(Mean.class, Backend.ROCKSDB, 10 * GROUPS, ROWS).close();
        }
        for (Class<? extends AggregateFunction<?, ?>> function :
                functions.subList(0, Rows.SMOKE ? 2 : functions.size())) {
            Profile.Point point =
                    assertThatAggregate(function).withGenerator(0, Main::value).profile().at(ROWS);
            double growth =
                    (checkpointBytes(function, GROUPS) - checkpointBytes(function, 0))
                            / (double) GROUPS;
            double ratio = point.stateBytes() / growth;
            close &= Math.abs(ratio - 1) <= 0.1;
            try (FillingJob job = new FillingJob(function, Backend.ROCKSDB, GROUPS, ROWS)) {
                lines.add(
                        new Object[] {
                            function.getSimpleName(),
                            point.stateBytes(),
                            Math.round(growth),
                            ratio,
                            point.bytesPerRow(),
                            point.accessesPerRow(),
                            point.nanosPerRow() / 1e3,
                            job.nanosPerRow() / 1e3
                        });
            }
        }
        Report report =
                new Report(
                        "Aggregate",
                        "State bytes",
                        "Checkpoint bytes",
                        "Ratio",
                        "Bytes a row",
                        "Accesses a row",
                        "Profile, us a row",
                        "RocksDB, us a row");
        lines.forEach(report::row);
        if (!close) {
            throw new IllegalStateException("A profile is over a tenth off its checkpoint.");
        }
    }

    /** Distinct, and exact as a DOUBLE too. */
    static long value(Random random) {
        return random.nextLong() >>> 24;
    }

    private static long checkpointBytes(Class<? extends UserDefinedFunction> function, int groups)
            throws Exception {
        try (FillingJob job = new FillingJob(function, Backend.HEAP, groups, ROWS)) {
            return job.checkpointBytes();
        }
    }
}
