package variants;

import org.apache.flink.table.functions.AggregateFunction;

/** The parts of an aggregate that the other files do not vary. */
public abstract class Sum extends AggregateFunction<Long, Sum.Acc> {
    public static class Acc {
        public long sum;
    }

    @Override public Acc createAccumulator() { return new Acc(); }
    @Override public Long getValue(Acc acc) { return acc.sum; }
}
