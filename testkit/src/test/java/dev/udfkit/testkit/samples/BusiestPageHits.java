package dev.udfkit.testkit.samples;

import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.AggregateFunction;

/**
 * Number of hits of the most visited page. Broken on purpose: [a, a] gives 2 while the view hands
 * out live objects and 1 when it hands out copies, as RocksDB state does.
 */
public class BusiestPageHits extends AggregateFunction<Long, BusiestPageHits.Acc> {
    public static class Acc {
        public MapView<String, long[]> hits = new MapView<>();
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, String page) throws Exception {
        if (page == null) {
            return;
        }
        long[] counter = acc.hits.get(page);
        if (counter == null) {
            counter = new long[1];
            counter[0] = 1;
            acc.hits.put(page, counter);
        } else {
            counter[0]++;
        }
    }

    @Override
    public Long getValue(Acc acc) {
        long most = 0;
        try {
            for (long[] counter : acc.hits.values()) {
                most = Math.max(most, counter[0]);
            }
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        return most;
    }
}
