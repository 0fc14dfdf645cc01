package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.AggregateFunction;

/** Wrong: its retract does nothing. */
public class StdDevIgnoresRetract extends AggregateFunction<Double, StdDevIgnoresRetract.Acc> {
    public static class Acc {
        public double sum;
        public double squares;
        public long n;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Double v) {
        if (v != null) {
            acc.sum += v;
            acc.squares += v * v;
            acc.n++;
        }
    }

    public void retract(Acc acc, Double v) {}

    @Override
    public Double getValue(Acc acc) {
        return acc.n == 0
                ? null
                : Math.sqrt(Math.max(0, acc.squares / acc.n - acc.sum / acc.n * (acc.sum / acc.n)));
    }
}
