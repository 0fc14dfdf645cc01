package ${package};

import dev.udfkit.sdk.SqlFunction;
import org.apache.flink.table.functions.AggregateFunction;

/**
 * An aggregate by hand, for when tallies as in {@link WeightedMean} do not fit. Flink finds
 * accumulate, retract and merge by reflection; udfkit checks them as you compile.
 */
@SqlFunction(name = "weighted_avg", description = "Averages values by weight, in whole numbers.")
public class WeightedAvg extends AggregateFunction<Long, WeightedAvg.Totals> {
    /** What Flink keeps for each group. */
    public static class Totals {
        public long sum;
        public long weight;
    }

    @Override
    public Totals createAccumulator() {
        return new Totals();
    }

    public void accumulate(Totals totals, Long value, Integer weight) {
        if (value != null && weight != null) {
            add(totals, Math.multiplyExact(value, weight), weight);
        }
    }

    /** Takes a row back. These totals may never have seen it, so they may go negative. */
    public void retract(Totals totals, Long value, Integer weight) {
        if (value != null && weight != null) {
            add(totals, Math.multiplyExact(value, -(long) weight), -(long) weight);
        }
    }

    /** Joins partial results, in two-phase aggregation and in hopping and session windows. */
    public void merge(Totals totals, Iterable<Totals> others) {
        for (Totals other : others) {
            add(totals, other.sum, other.weight);
        }
    }

    @Override
    public Long getValue(Totals totals) {
        return totals.weight == 0 ? null : totals.sum / totals.weight;
    }

    /** Fails on an overflow, where + and * would give a wrong number in silence. */
    private static void add(Totals totals, long sum, long weight) {
        totals.sum = Math.addExact(totals.sum, sum);
        totals.weight = Math.addExact(totals.weight, weight);
    }
}
