// verdict: ok
// why: accessors may be named after the field and the setter may return the object
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorFluentAccessors
        extends AggregateFunction<Long, AccumulatorFluentAccessors.Acc> {
    public static class Acc {
        private long sum;

        public long sum() {
            return sum;
        }

        public Acc sum(long sum) {
            this.sum = sum;
            return this;
        }
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.sum();
    }

    public void accumulate(Acc acc, Integer value) {
        acc.sum(acc.sum() + value);
    }
}
