package dev.udfkit.testkit.samples;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.flink.table.functions.AggregateFunction;

/**
 * Median of the non-NULL values. Broken on purpose: merge([+1, +3], [-3]) gives 2.0; accumulating
 * [1] gives 1.0.
 */
public class RunningMedian extends AggregateFunction<Double, RunningMedian.Acc> {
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

    public void retract(Acc acc, Integer value) {
        if (value != null) {
            acc.values.remove(value);
        }
    }

    public void merge(Acc acc, Iterable<Acc> others) {
        for (Acc other : others) {
            acc.values.addAll(other.values);
        }
    }

    @Override
    public Double getValue(Acc acc) {
        List<Integer> sorted = new ArrayList<>(acc.values);
        Collections.sort(sorted);
        int n = sorted.size();
        return n == 0 ? null : ((double) sorted.get((n - 1) / 2) + sorted.get(n / 2)) / 2;
    }
}
