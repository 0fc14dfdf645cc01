package dev.udfkit.testkit.verdicts;

import java.util.concurrent.ThreadLocalRandom;
import org.apache.flink.table.functions.AggregateFunction;

/** Right: it says that it is not deterministic. */
public class RandomPick extends AggregateFunction<String, RandomPick.Acc> {
    public static class Acc {
        public long n;
        public String v;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, String s) {
        if (s != null && ThreadLocalRandom.current().nextLong(++acc.n) == 0) acc.v = s;
    }

    @Override
    public String getValue(Acc acc) {
        return acc.v;
    }

    @Override
    public boolean isDeterministic() {
        return false;
    }
}
