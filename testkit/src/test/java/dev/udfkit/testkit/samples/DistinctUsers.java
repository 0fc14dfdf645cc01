package dev.udfkit.testkit.samples;

import java.util.Map;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.AggregateFunction;

/** Number of distinct non-NULL users; a partial accumulator may hold negative counts. */
public class DistinctUsers extends AggregateFunction<Long, DistinctUsers.Acc> {
    public static class Acc {
        public MapView<String, Long> counts = new MapView<>();
        public long distinct;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, String user) throws Exception {
        adjust(acc, user, 1);
    }

    public void retract(Acc acc, String user) throws Exception {
        adjust(acc, user, -1);
    }

    public void merge(Acc acc, Iterable<Acc> others) throws Exception {
        for (Acc other : others) {
            for (Map.Entry<String, Long> entry : other.counts.entries()) {
                adjust(acc, entry.getKey(), entry.getValue());
            }
        }
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.distinct;
    }

    private static void adjust(Acc acc, String user, long delta) throws Exception {
        if (user == null) {
            return;
        }
        Long stored = acc.counts.get(user);
        long before = stored == null ? 0 : stored;
        long after = before + delta;
        if (after == 0) {
            acc.counts.remove(user);
        } else {
            acc.counts.put(user, after);
        }
        acc.distinct += (after > 0 ? 1 : 0) - (before > 0 ? 1 : 0);
    }
}
