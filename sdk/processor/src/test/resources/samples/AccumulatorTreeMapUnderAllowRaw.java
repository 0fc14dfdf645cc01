// verdict: warning
// why: TreeMap passes as a structured type whose only field is its comparator, so its entries are silently lost between rows
package samples;

import java.util.TreeMap;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.HintFlag;
import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorTreeMapUnderAllowRaw
        extends AggregateFunction<Integer, AccumulatorTreeMapUnderAllowRaw.Acc> {
    @DataTypeHint(allowRawGlobally = HintFlag.TRUE)
    public static class Acc {
        public TreeMap<Integer, Integer> counts = new TreeMap<>(); // expect: LostEntries
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public Integer getValue(Acc acc) {
        return acc.counts.size();
    }

    public void accumulate(Acc acc, Integer value) {
        acc.counts.merge(value, 1, Integer::sum);
    }
}
