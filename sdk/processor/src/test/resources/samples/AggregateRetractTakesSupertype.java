// verdict: ok
// why: one retract with a Number parameter serves both accumulate overloads
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateRetractTakesSupertype
        extends AggregateFunction<Long, AggregateRetractTakesSupertype.Acc> {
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
        acc.sum += value;
    }

    public void accumulate(Acc acc, Long value) {
        acc.sum += value;
    }

    public void retract(Acc acc, Number value) {
        acc.sum -= value.longValue();
    }
}
