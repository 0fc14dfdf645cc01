package dev.udfkit.testkit.verdicts;

import org.apache.flink.metrics.Counter;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.FunctionContext;

/** Counts its calls in metrics. */
public class MetricRetractions extends AggregateFunction<Long, MetricRetractions.Acc> {
    public static class Acc {
        public long n;
    }

    private transient Counter added;
    private transient Counter removed;

    @Override
    public void open(FunctionContext c) {
        added = c.getMetricGroup().counter("added");
        removed = c.getMetricGroup().counter("removed");
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Long v) {
        acc.n++;
        added.inc();
    }

    public void retract(Acc acc, Long v) {
        acc.n--;
        removed.inc();
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.n;
    }
}
