// verdict: ok
// why: accumulate and retract may take the accumulator alone
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateWithoutArguments
        extends AggregateFunction<Long, AggregateWithoutArguments.Acc> {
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

    public void accumulate(Acc acc) {
        acc.sum++;
    }

    public void retract(Acc acc) {
        acc.sum--;
    }
}
