// verdict: error
// why: retract lacks the argument that accumulate has
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateRetractWithoutArgument
        extends AggregateFunction<Long, AggregateRetractWithoutArgument.Acc> {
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
        acc.sum++;
    }

    public void retract(Acc acc) { // expect: RetractMismatch
        acc.sum--;
    }
}
