import org.apache.flink.table.functions.AggregateFunction;

public class Total extends AggregateFunction<Long, Total.Sum> {
    public static class Sum { public long value; }

    public Sum createAccumulator() { return new Sum(); }
    public Long getValue(Sum sum) { return sum.value; }
    public void accumulate(Sum sum, Long value) { if (value != null) sum.value += value; }
    public void retract(Sum sum, Integer value) { if (value != null) sum.value -= value; }
}
