// verdict: error
// why: merge must take an Iterable of accumulators, not one
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateMergeTakesOneAccumulator
        extends AggregateFunction<Long, AggregateMergeTakesOneAccumulator.Acc> {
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

    public void merge(Acc acc, Acc other) { // expect: MergeMismatch
        acc.sum += other.sum;
    }
}
