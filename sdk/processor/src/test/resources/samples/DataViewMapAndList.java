// verdict: ok
// why: MapView and ListView fields at the accumulator's top level are backed by state
package samples;

import org.apache.flink.table.api.dataview.ListView;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.AggregateFunction;

public class DataViewMapAndList extends AggregateFunction<String, DataViewMapAndList.Acc> {
    public static class Acc {
        public MapView<String, Boolean> seen = new MapView<>();
        public ListView<String> all = new ListView<>();
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public String getValue(Acc acc) {
        try {
            return size(acc.seen.keys()) + "/" + size(acc.all.get());
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    public void accumulate(Acc acc, String value) throws Exception {
        acc.seen.put(value, true);
        acc.all.add(value);
    }

    private static int size(Iterable<String> values) {
        int size = 0;
        for (String value : values) {
            size++;
        }
        return size;
    }
}
