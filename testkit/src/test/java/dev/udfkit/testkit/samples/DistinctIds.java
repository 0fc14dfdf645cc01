package dev.udfkit.testkit.samples;

import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.AggregateFunction;

/**
 * Number of distinct binary ids. Broken on purpose: [x'61', x'61'] gives 2 on heap, and 1 on
 * RocksDB.
 */
public class DistinctIds extends AggregateFunction<Long, DistinctIds.Acc> {
    public static class Acc {
        public MapView<byte[], Boolean> ids = new MapView<>();
        public long distinct;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, byte[] id) throws Exception {
        if (id != null && !acc.ids.contains(id.clone())) {
            acc.ids.put(id.clone(), true);
            acc.distinct++;
        }
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.distinct;
    }
}
