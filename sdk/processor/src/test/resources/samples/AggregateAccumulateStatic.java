// verdict: error
// why: accumulate must not be static
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateAccumulateStatic
        extends AggregateFunction<Long, AggregateAccumulateStatic.Acc> {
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

    public static void accumulate(Acc acc, Integer value) { // expect: MethodModifiers
        acc.sum += value;
    }
}
