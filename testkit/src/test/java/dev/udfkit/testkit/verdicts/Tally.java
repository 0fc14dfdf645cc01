package dev.udfkit.testkit.verdicts;

import org.apache.flink.table.functions.AggregateFunction;

/** Right: it retracts numbers, and takes words as inserts only. */
public class Tally extends AggregateFunction<Long, Tally.Sum> {
    public static class Sum {
        public long value;
    }

    @Override
    public Sum createAccumulator() {
        return new Sum();
    }

    public void accumulate(Sum sum, Long amount) {
        if (amount != null) sum.value += amount;
    }

    public void accumulate(Sum sum, String word) {
        if (word != null) sum.value += word.length();
    }

    public void retract(Sum sum, Long amount) {
        if (amount != null) sum.value -= amount;
    }

    @Override
    public Long getValue(Sum sum) {
        return sum.value;
    }
}
