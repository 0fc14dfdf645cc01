package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.table.functions.TableAggregateFunction.RetractableCollector;

/** Wrong: Flink drops what it writes while emitting, so old rows stay. */
public class EmitWrites extends TableAggregateFunction<Integer, EmitWrites.Acc> {
    public static class Acc {
        public Integer best;
        public Integer sent;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Integer value) {
        if (value != null && (acc.best == null || value > acc.best)) {
            acc.best = value;
        }
    }

    public void emitUpdateWithRetract(Acc acc, RetractableCollector<Integer> out) {
        if (acc.best != null && !acc.best.equals(acc.sent)) {
            if (acc.sent != null) {
                out.retract(acc.sent);
            }
            out.collect(acc.best);
            acc.sent = acc.best;
        }
    }
}
