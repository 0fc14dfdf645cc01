// verdict: warning
// why: the static field is not stored and is shared by all keys
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorStaticField extends AggregateFunction<Long, AccumulatorStaticField.Acc> {
    public static class Acc {
        public long rows;
        public static long sum;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public Long getValue(Acc acc) {
        return Acc.sum;
    }

    public void accumulate(Acc acc, Integer value) {
        acc.rows++;
        Acc.sum += value; // expect: StateOutsideAccumulator
    }
}
