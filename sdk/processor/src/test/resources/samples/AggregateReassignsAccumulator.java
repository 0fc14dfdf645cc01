// verdict: warning
// why: accumulate assigns a new object to its parameter, which Flink never sees
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateReassignsAccumulator
        extends AggregateFunction<Long, AggregateReassignsAccumulator.Acc> {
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
        long sum = acc.sum + value;
        acc = new Acc(); // expect: ReassignedAccumulator
        acc.sum = sum;
    }
}
