// verdict: error
// why: the accumulator is a non-static inner class
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorNotStatic extends AggregateFunction<Long, AccumulatorNotStatic.Acc> {
    public class Acc { // expect: InvalidStructuredType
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
}
