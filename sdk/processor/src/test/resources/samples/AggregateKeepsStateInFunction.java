// verdict: warning
// why: the total lives in the function, so it silently leaks between keys
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateKeepsStateInFunction
        extends AggregateFunction<Long, AggregateKeepsStateInFunction.Acc> {
    public static class Acc {
        public long rows;
    }

    private long total;

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public Long getValue(Acc acc) {
        return total;
    }

    public void accumulate(Acc acc, Integer value) {
        acc.rows++;
        total += value; // expect: StateOutsideAccumulator
    }
}
