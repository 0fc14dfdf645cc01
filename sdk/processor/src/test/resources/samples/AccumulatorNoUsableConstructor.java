// verdict: error
// why: the constructor's parameter is not named after the field and there is no default constructor
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorNoUsableConstructor
        extends AggregateFunction<Long, AccumulatorNoUsableConstructor.Acc> {
    public static class Acc { // expect: InvalidStructuredType
        public long sum;

        public Acc(long start) {
            this.sum = start;
        }
    }

    @Override
    public Acc createAccumulator() {
        return new Acc(0);
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.sum;
    }

    public void accumulate(Acc acc, Integer value) {
        acc.sum += value;
    }
}
