// verdict: warning
// why: what emitUpdateWithRetract writes to the accumulator is not stored, so old results are never retracted
package samples;

import org.apache.flink.table.functions.TableAggregateFunction;

public class TableAggregateEmitChangesAccumulator
        extends TableAggregateFunction<Integer, TableAggregateEmitChangesAccumulator.Acc> {
    public static class Acc {
        public int max;
        public Integer emitted;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Integer value) {
        acc.max = Math.max(acc.max, value);
    }

    public void emitUpdateWithRetract(Acc acc, RetractableCollector<Integer> out) {
        if (acc.emitted != null) {
            out.retract(acc.emitted);
        }
        out.collect(acc.max);
        acc.emitted = acc.max; // expect: WriteWhileEmitting
    }
}
