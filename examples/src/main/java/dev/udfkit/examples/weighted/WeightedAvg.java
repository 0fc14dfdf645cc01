package dev.udfkit.examples.weighted;

import dev.udfkit.sdk.BinaryAggregate;
import dev.udfkit.sdk.BinaryRetractable;
import dev.udfkit.sdk.Mergeable;
import org.jspecify.annotations.Nullable;

/**
 * The weighted average, rounded toward zero, or NULL if the weights add up to zero. A sum past the
 * range of BIGINT fails the job.
 */
public class WeightedAvg extends BinaryAggregate<Long, Integer, WeightedAvg.Totals, Long>
        implements BinaryRetractable<Long, Integer, WeightedAvg.Totals>,
                Mergeable<WeightedAvg.Totals> {

    /** What Flink keeps for each group. */
    public static class Totals {
        public long sum;
        public long weight;
    }

    @Override
    public Totals createAccumulator() {
        return new Totals();
    }

    @Override
    public void add(Totals totals, Long value, Integer weight) {
        totals.sum = Math.addExact(totals.sum, Math.multiplyExact(value, (long) weight));
        totals.weight += weight;
    }

    @Override
    public void remove(Totals totals, Long value, Integer weight) {
        // The weight may go negative: in two phases, the row was added to another accumulator.
        totals.sum = Math.subtractExact(totals.sum, Math.multiplyExact(value, (long) weight));
        totals.weight -= weight;
    }

    @Override
    public void combine(Totals totals, Totals other) {
        // A weight of zero does not mean empty: an update of a value changes only the sum.
        totals.sum = Math.addExact(totals.sum, other.sum);
        totals.weight += other.weight;
    }

    @Override
    public @Nullable Long getValue(Totals totals) {
        return totals.weight == 0 ? null : totals.sum / totals.weight;
    }
}
