// verdict: error
// why: a raw MapView has no key or value type
package samples;

import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.AggregateFunction;

public class DataViewRawType extends AggregateFunction<Long, DataViewRawType.Acc> {
    public static class Acc {
        public MapView seen = new MapView(); // expect: NoSqlType
        public long distinct;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.distinct;
    }

    public void accumulate(Acc acc, String value) throws Exception {
        if (!acc.seen.contains(value)) {
            acc.seen.put(value, true);
            acc.distinct++;
        }
    }
}
