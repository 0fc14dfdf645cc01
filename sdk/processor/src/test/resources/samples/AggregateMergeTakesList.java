// verdict: error
// why: merge must take an Iterable, not a List
package samples;

import java.util.List;
import org.apache.flink.table.functions.AggregateFunction;

public class AggregateMergeTakesList extends AggregateFunction<Long, AggregateMergeTakesList.Acc> {
    public static class Acc {
        public long sum;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.sum;
    }

    public void accumulate(Acc acc, Integer value) {
        acc.sum += value;
    }

    public void merge(Acc acc, List<Acc> others) { // expect: MergeMismatch
        for (Acc other : others) {
            acc.sum += other.sum;
        }
    }
}
