// verdict: warning
// why: the Map field starts as a TreeMap but comes back from state as a HashMap
package samples;

import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorSortedMapLosesOrder
        extends AggregateFunction<Integer, AccumulatorSortedMapLosesOrder.Acc> {
    public static class Acc {
        public Map<Integer, Integer> counts = new TreeMap<>(); // expect: LostOrder
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public Integer getValue(Acc acc) {
        return acc.counts.isEmpty() ? null : acc.counts.keySet().iterator().next();
    }

    public void accumulate(Acc acc, Integer value) {
        acc.counts.merge(value, 1, Integer::sum);
    }
}
