// verdict: error
// why: the accumulator must be the first parameter
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateAccumulatorNotFirst
        extends AggregateFunction<Long, AggregateAccumulatorNotFirst.Acc> {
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

    public void accumulate(Integer value, Acc acc) { // expect: WrongSignature
        acc.sum += value;
    }
}
