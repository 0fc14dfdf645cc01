package dev.udfkit.testkit.verdicts;

import java.util.Map;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.AggregateFunction;

/** Right: its view's order decides among tied modes. */
public class ModeAnyTie extends AggregateFunction<String, ModeAnyTie.Acc> {
    public static class Acc {
        public MapView<String, Long> m = new MapView<>();
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, String s) throws Exception {
        if (s != null) {
            Long n = acc.m.get(s);
            acc.m.put(s, n == null ? 1 : n + 1);
        }
    }

    @Override
    public String getValue(Acc acc) {
        try {
            String best = null;
            long most = 0;
            for (Map.Entry<String, Long> e : acc.m.entries())
                if (e.getValue() > most) {
                    most = e.getValue();
                    best = e.getKey();
                }
            return best;
        } catch (Exception e) {
            throw new RuntimeException(e);
        }
    }
}
