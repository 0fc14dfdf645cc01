package dev.udfkit.testkit.samples;

import org.apache.flink.table.functions.AggregateFunction;

/**
 * Sum of the non-NULL values. As with the built-in SUM, retraction is meant for finite values and
 * its error scales with the largest value seen.
 */
public class DoubleSum extends AggregateFunction<Double, DoubleSum.Acc> {
    public static class Acc {
        public double sum;
        public long count;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Double value) {
        if (value != null) {
            acc.sum += value;
            acc.count++;
        }
    }

    public void retract(Acc acc, Double value) {
        if (value != null) {
            acc.sum -= value;
            acc.count--;
        }
    }

    public void merge(Acc acc, Iterable<Acc> others) {
        for (Acc other : others) {
            acc.sum += other.sum;
            acc.count += other.count;
        }
    }

    @Override
    public Double getValue(Acc acc) {
        return acc.count == 0 ? null : acc.sum;
    }
}
