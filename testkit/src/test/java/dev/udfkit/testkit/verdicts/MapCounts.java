package dev.udfkit.testkit.verdicts;

import java.util.HashMap;
import java.util.Map;
import org.apache.flink.table.functions.AggregateFunction;

/** Right, with a result that the Table API's aggregate cannot plan. */
public class MapCounts extends AggregateFunction<Map<String, Long>, MapCounts.Acc> {
    public static class Acc {
        public Map<String, Long> m = new HashMap<>();
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    static void add(Acc acc, String s, long n) {
        if (s != null && acc.m.merge(s, n, Long::sum) == 0) acc.m.remove(s);
    }

    public void accumulate(Acc acc, String s) {
        add(acc, s, 1);
    }

    public void retract(Acc acc, String s) {
        add(acc, s, -1);
    }

    public void merge(Acc acc, Iterable<Acc> it) {
        for (Acc o : it) o.m.forEach((k, n) -> add(acc, k, n));
    }

    @Override
    public Map<String, Long> getValue(Acc acc) {
        return new HashMap<>(acc.m);
    }
}
