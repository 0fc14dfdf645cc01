// verdict: ok
// why: only the erased Iterable is matched, so a bounded wildcard is fine
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateMergeTakesWildcard
        extends AggregateFunction<Long, AggregateMergeTakesWildcard.Acc> {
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

    public void merge(Acc acc, Iterable<? extends Acc> others) {
        for (Acc other : others) {
            acc.sum += other.sum;
        }
    }
}
