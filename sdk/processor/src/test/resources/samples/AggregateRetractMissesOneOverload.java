// verdict: error
// why: only one of the two accumulate overloads has a retract
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateRetractMissesOneOverload
        extends AggregateFunction<Long, AggregateRetractMissesOneOverload.Acc> {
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

    public void accumulate(Acc acc, String text) { // expect: RetractMismatch
        acc.sum += text.length();
    }

    public void retract(Acc acc, Integer value) {
        acc.sum -= value;
    }
}
