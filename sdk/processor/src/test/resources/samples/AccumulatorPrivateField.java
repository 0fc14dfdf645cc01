// verdict: error
// why: the accumulator's field is private and has no getter
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorPrivateField extends AggregateFunction<Long, AccumulatorPrivateField.Acc> {
    public static class Acc {
        private long sum; // expect: InvalidStructuredType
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
}
