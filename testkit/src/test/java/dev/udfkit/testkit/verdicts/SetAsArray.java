package dev.udfkit.testkit.verdicts;

import java.util.HashMap;
import java.util.Map;
import org.apache.flink.table.functions.AggregateFunction;

/** Right: a set, in its map's order. */
public class SetAsArray extends AggregateFunction<String[], SetAsArray.Acc> {
    public static class Acc {
        public Map<String, Boolean> m = new HashMap<>();
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, String s) {
        if (s != null) acc.m.put(s, true);
    }

    public void merge(Acc acc, Iterable<Acc> it) {
        for (Acc o : it) acc.m.putAll(o.m);
    }

    @Override
    public String[] getValue(Acc acc) {
        return acc.m.keySet().toArray(new String[0]);
    }
}
