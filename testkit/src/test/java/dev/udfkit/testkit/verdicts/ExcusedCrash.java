package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.util.Preconditions;

/** Wrong: its precondition fails on a group's second row, once Flink has reset the field. */
public class ExcusedCrash extends AggregateFunction<Long, ExcusedCrash.Acc> {
    public static class Acc {
        public long count;
        public transient long seen;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Long v) {
        Preconditions.checkArgument(acc.seen == acc.count);
        acc.seen++;
        acc.count++;
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.count;
    }
}
