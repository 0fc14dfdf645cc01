import org.apache.flink.table.functions.AggregateFunction;

public class Sum extends AggregateFunction<Long, Sum.Acc> {
    public static class Acc {
        public long sum;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.sum;
    }

    public void accumulate(Acc acc, Long value) {
        acc.sum += value;
    }

    public void retract(Acc acc, Long value) {
        acc.sum -= value;
    }
}
