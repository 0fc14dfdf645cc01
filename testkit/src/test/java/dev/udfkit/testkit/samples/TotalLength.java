package dev.udfkit.testkit.samples;

import org.apache.flink.table.functions.AggregateFunction;

/** Total number of characters. Broken on purpose: [NULL] throws NullPointerException. */
public class TotalLength extends AggregateFunction<Long, TotalLength.Acc> {
    public static class Acc {
        public long characters;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, String text) {
        acc.characters += text.length();
    }

    public void merge(Acc acc, Iterable<Acc> others) {
        for (Acc other : others) {
            acc.characters += other.characters;
        }
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.characters;
    }
}
