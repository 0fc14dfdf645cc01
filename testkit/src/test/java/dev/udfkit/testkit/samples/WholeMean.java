package dev.udfkit.testkit.samples;

import org.apache.flink.table.functions.AggregateFunction;

/**
 * Mean of the non-NULL values, rounded toward zero. Broken on purpose: getValue of [] or of [NULL]
 * throws ArithmeticException; a streaming GROUP BY asks for it before the first row of each group.
 */
public class WholeMean extends AggregateFunction<Long, WholeMean.Acc> {
    public static class Acc {
        public long sum;
        public long count;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Integer value) {
        if (value != null) {
            acc.sum += value;
            acc.count++;
        }
    }

    public void merge(Acc acc, Iterable<Acc> others) {
        for (Acc other : others) {
            acc.sum += other.sum;
            acc.count += other.count;
        }
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.sum / acc.count;
    }
}
