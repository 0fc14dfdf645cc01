package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.AggregateFunction;

/** Right, with a result that the Table API's aggregate cannot plan. */
public class PojoStats extends AggregateFunction<PojoStats.Stats, PojoStats.Stats> {
    public static class Stats {
        public long count;
        public long sum;
    }

    @Override
    public Stats createAccumulator() {
        return new Stats();
    }

    public void accumulate(Stats a, Integer v) {
        if (v != null) {
            a.count++;
            a.sum += v;
        }
    }

    public void retract(Stats a, Integer v) {
        if (v != null) {
            a.count--;
            a.sum -= v;
        }
    }

    @Override
    public Stats getValue(Stats a) {
        if (a.count == 0) return null;
        Stats s = new Stats();
        s.count = a.count;
        s.sum = a.sum;
        return s;
    }
}
