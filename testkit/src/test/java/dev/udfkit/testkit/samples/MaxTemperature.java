package dev.udfkit.testkit.samples;

import org.apache.flink.table.functions.AggregateFunction;

/** Largest non-NULL temperature. Broken on purpose: [-1.0] gives 4.9E-324 instead of -1.0. */
public class MaxTemperature extends AggregateFunction<Double, MaxTemperature.Acc> {
    public static class Acc {
        public double max = Double.MIN_VALUE;
        public boolean present;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Double degrees) {
        if (degrees != null) {
            acc.max = Math.max(acc.max, degrees);
            acc.present = true;
        }
    }

    public void merge(Acc acc, Iterable<Acc> others) {
        for (Acc other : others) {
            acc.max = Math.max(acc.max, other.max);
            acc.present |= other.present;
        }
    }

    @Override
    public Double getValue(Acc acc) {
        return acc.present ? acc.max : null;
    }
}
