// verdict: error
// why: there is neither emitValue nor emitUpdateWithRetract
package samples;

import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.util.Collector;

public class TableAggregateWithoutEmit
        extends TableAggregateFunction<Integer, TableAggregateWithoutEmit.Acc> {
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

    public void emit(Acc acc, Collector<Integer> out) { // expect: MissingMethod
        out.collect(acc.max);
    }
}
