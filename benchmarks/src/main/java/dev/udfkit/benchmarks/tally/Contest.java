package dev.udfkit.benchmarks.tally;

import static dev.udfkit.benchmarks.jobs.Values.CENTS;
import static dev.udfkit.benchmarks.jobs.Values.EPOCH_TIMES;
import static dev.udfkit.benchmarks.jobs.Values.FORTY_BITS;
import static dev.udfkit.benchmarks.jobs.Values.PRICES;
import static dev.udfkit.benchmarks.jobs.Values.PRODUCTS;
import static dev.udfkit.benchmarks.jobs.Values.SMALL_COUNTS;
import static dev.udfkit.benchmarks.jobs.Values.WIDE_RANGE;

import dev.udfkit.benchmarks.jobs.Load;
import dev.udfkit.benchmarks.jobs.Query;
import dev.udfkit.benchmarks.jobs.Values;
import dev.udfkit.examples.ordered.LargestValue;
import dev.udfkit.examples.tally.Mean;
import dev.udfkit.examples.tally.Mode;
import dev.udfkit.examples.tally.Percentile;
import dev.udfkit.examples.tally.Variance;
import java.util.List;

/** An example, its peer, and the series of values that they both get. */
@SuppressWarnings("ImmutableEnumChecker") // Neither a query nor a list here can change.
enum Contest {
    MEAN(
            "Mean against AVG",
            Query.aggregate(Mean.class),
            Query.builtIn("AVG(v)"),
            PRICES,
            SMALL_COUNTS,
            EPOCH_TIMES,
            WIDE_RANGE),
    VARIANCE(
            "Variance against VAR_POP",
            Query.aggregate(Variance.class),
            Query.builtIn("VAR_POP(v)"),
            PRICES,
            SMALL_COUNTS,
            EPOCH_TIMES,
            WIDE_RANGE),
    PERCENTILE(
            "Percentile against PERCENTILE",
            Query.builtIn("f(v, 0.5)").with(Percentile.class),
            Query.builtIn("PERCENTILE(v, 0.5)"),
            PRICES,
            SMALL_COUNTS,
            EPOCH_TIMES),
    MODE(
            "Mode against a scan",
            Query.aggregate(Mode.class),
            Query.aggregate(ScanningMode.class),
            PRODUCTS),
    LARGEST(
            "LargestValue against MAX",
            Query.aggregate(LargestValue.class),
            Query.builtIn("MAX(v)"),
            FORTY_BITS,
            CENTS);

    final String label;
    final Query ours;
    final Query peer;
    final List<Values> series;

    Contest(String label, Query ours, Query peer, Values... series) {
        this.label = label;
        this.ours = ours;
        this.peer = peer;
        this.series = List.of(series);
    }

    /** It takes 30,000 rows of products to have each of their 10,000 names. */
    Load load(Values values) {
        return new Load(values == PRODUCTS ? 30_000 : 10_000, values);
    }

    boolean peerRounds() {
        return this == MEAN || this == VARIANCE;
    }
}
