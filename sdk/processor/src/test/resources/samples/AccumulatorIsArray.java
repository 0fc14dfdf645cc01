// verdict: ok
// why: an array is a mutable accumulator
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorIsArray extends AggregateFunction<Long, long[]> {
    @Override
    public long[] createAccumulator() {
        return new long[1];
    }

    @Override
    public Long getValue(long[] acc) {
        return acc[0];
    }

    public void accumulate(long[] acc, Integer value) {
        acc[0] += value;
    }

    public void merge(long[] acc, Iterable<long[]> others) {
        for (long[] other : others) {
            acc[0] += other[0];
        }
    }
}
