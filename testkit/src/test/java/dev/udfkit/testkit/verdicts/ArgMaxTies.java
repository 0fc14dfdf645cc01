package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.AggregateFunction;

/** Right: of rows with the same key, either will do. */
public class ArgMaxTies extends AggregateFunction<String, ArgMaxTies.Acc> {
    public static class Acc {
        public Long k;
        public String v;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Long k, String v) {
        if (k != null && (acc.k == null || k > acc.k)) {
            acc.k = k;
            acc.v = v;
        }
    }

    public void merge(Acc acc, Iterable<Acc> it) {
        for (Acc o : it) accumulate(acc, o.k, o.v);
    }

    @Override
    public String getValue(Acc acc) {
        return acc.v;
    }
}
