package dev.udfkit.testkit.internal.cluster.plan;

import dev.udfkit.testkit.internal.cluster.Channel;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.util.Collector;

/**
 * The witness for {@code flatAggregate}. That takes one function only, so this one runs in a twin
 * of the query, in the same job and on the same rows.
 */
public final class TableWitness extends TableAggregateFunction<Integer, Witness.Calls> {
    private final Witness witness;

    TableWitness(Channel channel) {
        witness = new Witness(channel, false);
    }

    @Override
    public Witness.Calls createAccumulator() {
        return witness.createAccumulator();
    }

    public void accumulate(Witness.Calls calls, Integer step) {
        witness.accumulate(calls, step);
    }

    public void retract(Witness.Calls calls, Integer step) {
        witness.retract(calls, step);
    }

    public void merge(Witness.Calls calls, Iterable<Witness.Calls> others) {
        witness.merge(calls, others);
    }

    public void emitValue(Witness.Calls calls, Collector<Integer> out) {}
}
