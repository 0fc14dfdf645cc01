package legacy;

import org.apache.flink.table.functions.AggregateFunction;

public class Total extends AggregateFunction<Long, Total.Sum> {
    public static class Sum {
        public long value;
    }

    @Override
    public Sum createAccumulator() {
        return new Sum();
    }

    public void accumulate(Sum sum, Long amount) {
        sum.value += amount == null ? 0 : amount;
    }

    public void retract(Sum sum, Long amount) {
        sum.value -= amount == null ? 0 : amount;
    }

    @Override
    public Long getValue(Sum sum) {
        return sum.value;
    }
}
