// verdict: error
// why: the Collector's element is String but the result type is Integer
package samples;

import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.util.Collector;

public class TableAggregateCollectorWrongElement
        extends TableAggregateFunction<Integer, TableAggregateCollectorWrongElement.Acc> {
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

    public void emitValue(Acc acc, Collector<String> out) { // expect: WrongSignature
        out.collect("max " + acc.max);
    }
}
