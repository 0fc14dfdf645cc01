// verdict: warning
// why: the constructor that Flink uses to rebuild the accumulator swaps the two fields
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorSwappedConstructorAssignments
        extends AggregateFunction<String, AccumulatorSwappedConstructorAssignments.Acc> {
    public static class Acc {
        public long sum;
        public long rows;

        public Acc(long sum, long rows) { // expect: SwappedFields
            this.sum = rows;
            this.rows = sum;
        }
    }

    @Override
    public Acc createAccumulator() {
        return new Acc(0, 0);
    }

    @Override
    public String getValue(Acc acc) {
        return acc.sum + "/" + acc.rows;
    }

    public void accumulate(Acc acc, Integer value) {
        acc.sum += value;
        acc.rows++;
    }
}
