// verdict: ok
// why: the transient field only caches what the stored fields already say
package samples;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorTransientCache
        extends AggregateFunction<Long, AccumulatorTransientCache.Acc> {
    public static class Acc {
        public List<Integer> values = new ArrayList<>();
        transient Long total;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public Long getValue(Acc acc) {
        if (acc.total == null) {
            acc.total = acc.values.stream().mapToLong(Integer::longValue).sum();
        }
        return acc.total;
    }

    public void accumulate(Acc acc, Integer value) {
        acc.values.add(value);
        acc.total = null;
    }
}
