// verdict: error
// why: emitValue must take a Collector
package samples;

import java.util.List;
import org.apache.flink.table.functions.TableAggregateFunction;

public class TableAggregateEmitsIntoList
        extends TableAggregateFunction<Integer, TableAggregateEmitsIntoList.Acc> {
    public static class Acc {
        public int max;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Integer value) {
        acc.max = Math.max(acc.max, value);
    }

    public void emitValue(Acc acc, List<Integer> out) { // expect: WrongSignature
        out.add(acc.max);
    }
}
