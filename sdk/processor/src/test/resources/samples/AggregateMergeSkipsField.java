// verdict: warning
// why: merge leaves out a field that accumulate updates
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateMergeSkipsField
        extends AggregateFunction<String, AggregateMergeSkipsField.Acc> {
    public static class Acc {
        public long sum;
        public long rows;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public String getValue(Acc acc) {
        return acc.sum + "/" + acc.rows;
    }

    public void accumulate(Acc acc, Integer value) {
        acc.sum += value;
        acc.rows++;
    }

    public void merge(Acc acc, Iterable<Acc> others) { // expect: SkippedField
        for (Acc other : others) {
            acc.sum += other.sum;
        }
    }
}
