// verdict: ok
// why: accumulate and retract may end in a vararg
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateVarargs extends AggregateFunction<Long, AggregateVarargs.Acc> {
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

    public void accumulate(Acc acc, Integer... values) {
        for (Integer value : values) {
            acc.sum += value;
        }
    }

    public void retract(Acc acc, Integer... values) {
        for (Integer value : values) {
            acc.sum -= value;
        }
    }
}
