// verdict: ok
// why: emitUpdateWithRetract can stand in for emitValue
package samples;

import org.apache.flink.table.functions.TableAggregateFunction;

public class TableAggregateEmitsUpdatesOnly
        extends TableAggregateFunction<Integer, TableAggregateEmitsUpdatesOnly.Acc> {
    public static class Acc {
        public Integer max;
        public Integer previous;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Integer value) {
        acc.previous = acc.max;
        acc.max = acc.max == null ? value : Math.max(acc.max, value);
    }

    public void emitUpdateWithRetract(Acc acc, RetractableCollector<Integer> out) {
        if (acc.previous != null) {
            out.retract(acc.previous);
        }
        out.collect(acc.max);
    }
}
