package dev.udfkit.testkit.samples;

import org.apache.flink.table.functions.AggregateFunction;

/**
 * Mean of the non-NULL latencies. Broken on purpose: merge([1], [3]) gives 3.0; accumulating [1, 3]
 * gives 2.0.
 */
public class MeanLatency extends AggregateFunction<Double, MeanLatency.Acc> {
    public static class Acc {
        public long sum;
        public long count;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Integer millis) {
        if (millis != null) {
            acc.sum += millis;
            acc.count++;
        }
    }

    public void merge(Acc acc, Iterable<Acc> others) {
        for (Acc other : others) {
            if (other.count > 0) {
                acc.sum = other.sum;
                acc.count = other.count;
            }
        }
    }

    @Override
    public Double getValue(Acc acc) {
        return acc.count == 0 ? null : (double) acc.sum / acc.count;
    }
}
