package dev.udfkit.testkit.samples;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.flink.table.functions.AggregateFunction;

/** Nearest-rank 25th percentile of the non-NULL values. */
public class LowerQuartile extends AggregateFunction<Integer, LowerQuartile.Acc> {
    public static class Acc {
        public List<Integer> values = new ArrayList<>();
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Integer value) {
        if (value != null) {
            acc.values.add(value);
        }
    }

    public void merge(Acc acc, Iterable<Acc> others) {
        for (Acc other : others) {
            acc.values.addAll(other.values);
        }
    }

    @Override
    public Integer getValue(Acc acc) {
        Collections.sort(acc.values);
        return acc.values.isEmpty() ? null : acc.values.get((acc.values.size() + 3) / 4 - 1);
    }
}
