// verdict: error
// why: only Map itself maps to MAP, not TreeMap
package samples;

import java.util.TreeMap;
import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorTreeMapField
        extends AggregateFunction<Integer, AccumulatorTreeMapField.Acc> {
    public static class Acc {
        public TreeMap<Integer, Integer> counts = new TreeMap<>(); // expect: NoSqlType
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public Integer getValue(Acc acc) {
        return acc.counts.lastKey();
    }

    public void accumulate(Acc acc, Integer value) {
        acc.counts.merge(value, 1, Integer::sum);
    }
}
