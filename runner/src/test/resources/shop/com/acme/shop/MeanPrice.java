package com.acme.shop;

import org.apache.flink.table.functions.AggregateFunction;

/** Wrong: merge does not add the counts. */
public class MeanPrice extends AggregateFunction<Double, MeanPrice.Sums> {
    public static class Sums {
        public long total;
        public long count;
    }

    @Override
    public Sums createAccumulator() {
        return new Sums();
    }

    public void accumulate(Sums sums, Integer cents) {
        if (cents != null) {
            sums.total += cents;
            sums.count++;
        }
    }

    public void merge(Sums sums, Iterable<Sums> others) {
        for (Sums other : others) {
            sums.total += other.total;
            sums.count = Math.max(sums.count, other.count);
        }
    }

    @Override
    public Double getValue(Sums sums) {
        return sums.count == 0 ? null : (double) sums.total / sums.count;
    }
}
