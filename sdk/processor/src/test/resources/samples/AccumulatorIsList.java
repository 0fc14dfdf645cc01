// verdict: ok
// why: a List comes back from state as a mutable list
package samples;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorIsList extends AggregateFunction<Integer, List<Integer>> {
    @Override
    public List<Integer> createAccumulator() {
        return new ArrayList<>();
    }

    @Override
    public Integer getValue(List<Integer> values) {
        return values.size();
    }

    public void accumulate(List<Integer> values, Integer value) {
        values.add(value);
    }
}
