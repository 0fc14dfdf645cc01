package dev.udfkit.benchmarks.tally;

import dev.udfkit.benchmarks.jobs.Backend;
import dev.udfkit.benchmarks.jobs.FilledGroup;
import dev.udfkit.benchmarks.jobs.Jit;
import dev.udfkit.benchmarks.jobs.Job;
import dev.udfkit.benchmarks.jobs.Load;
import dev.udfkit.benchmarks.jobs.Mode;
import dev.udfkit.benchmarks.jobs.Query;
import dev.udfkit.benchmarks.jobs.Race;
import dev.udfkit.benchmarks.jobs.Report;
import dev.udfkit.benchmarks.jobs.Rows;
import dev.udfkit.benchmarks.jobs.Values;
import dev.udfkit.examples.ordered.LargestValue;
import dev.udfkit.examples.tally.Mean;
import dev.udfkit.examples.tally.Percentile;
import dev.udfkit.examples.tally.Variance;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.Predicate;

/**
 * Prints the figures of docs/tallies.md. Each argument is a regular expression that a row's name
 * must contain, such as {@code Mean}, {@code PRICES} or {@code RocksDB}.
 */
public final class Main {
    private static final String SMOKE_ROWS = "Mean.*PRICES heap";
    private static final int SIZE = 10_000;

    /** With this many rows of {@link Values#PRODUCTS}, every name is there. */
    private static final int PRODUCT_ROWS = 30_000;

    private final Predicate<String> wanted;
    private final Report report =
            new Report(
                    "Function",
                    "Values",
                    "Backend",
                    "Peer ns",
                    "Our ns",
                    "Cost",
                    "Speed-up",
                    "Load");

    private Main(Predicate<String> wanted) {
        this.wanted = wanted;
    }

    public static void main(String[] args) throws Exception {
        Jit.skipPlanner();
        new Main(Rows.picked(args, SMOKE_ROWS)).print();
    }

    private void print() throws Exception {
        List<Values> doubles = List.of(Values.PRICES, Values.SMALL_COUNTS, Values.EPOCH_TIMES);
        for (Values values : doubles) {
            race(
                    "Mean against AVG",
                    Query.builtIn("AVG(v)"),
                    Query.aggregate(Mean.class),
                    values,
                    true);
        }
        for (Values values : doubles) {
            race(
                    "Variance against VAR_POP",
                    Query.builtIn("VAR_POP(v)"),
                    Query.aggregate(Variance.class),
                    values,
                    true);
        }
        for (Values values : doubles) {
            race(
                    "Percentile against PERCENTILE",
                    Query.builtIn("PERCENTILE(v, 0.5)"),
                    Query.builtIn("f(v, 0.5)").with(Percentile.class),
                    values,
                    false);
        }
        race(
                "Mode against a scan",
                Query.aggregate(ScanningMode.class),
                Query.aggregate(dev.udfkit.examples.tally.Mode.class),
                Values.PRODUCTS,
                false);
        for (Values values : List.of(Values.FORTY_BITS, Values.CENTS)) {
            race(
                    "LargestValue against MAX",
                    Query.builtIn("MAX(v)"),
                    Query.aggregate(LargestValue.class),
                    values,
                    false);
        }
    }

    private void race(String name, Query peer, Query ours, Values values, boolean peerRounds)
            throws Exception {
        Load load = new Load(values == Values.PRODUCTS ? PRODUCT_ROWS : SIZE, values);
        for (Backend backend : Backend.values()) {
            if (!wanted.test(name + " " + values + " " + backend.label)) {
                continue;
            }
            try (FilledGroup peerGroup = new FilledGroup(peer, load);
                    FilledGroup ourGroup = new FilledGroup(ours, load);
                    Job peerJob = peerGroup.resume(backend, Mode.ROW_BY_ROW);
                    Job ourJob = ourGroup.resume(backend, Mode.ROW_BY_ROW)) {
                Race race = new Race(peerJob, ourJob, peerRounds);
                report.row(
                        name,
                        values,
                        backend.label,
                        race.peer.nanosPerRow(),
                        race.ours.nanosPerRow(),
                        race.ratio(),
                        1 / race.ratio(),
                        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
            }
        }
    }
}
