package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.AggregateFunction;

/** Wrong in its retract, with an array in third place. */
public class PastedArray extends AggregateFunction<Long, PastedArray.Acc> {
    public static class Acc {
        public long n;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Integer x, Integer y, Integer[] z) {
        if (z != null && z.length > 1) acc.n++;
    }

    public void retract(Acc acc, Integer x, Integer y, Integer[] z) {}

    @Override
    public Long getValue(Acc acc) {
        return acc.n;
    }
}
