// verdict: error
// why: the mutable field has a getter but no setter
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorGetterWithoutSetter
        extends AggregateFunction<Long, AccumulatorGetterWithoutSetter.Acc> {
    public static class Acc {
        private long sum; // expect: InvalidStructuredType

        public long getSum() {
            return sum;
        }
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
