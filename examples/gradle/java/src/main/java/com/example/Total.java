package com.example;

import dev.udfkit.sdk.SqlFunction;
import org.apache.flink.table.functions.AggregateFunction;

@SqlFunction(name = "total", description = "The sum of a column, or 0.")
public class Total extends AggregateFunction<Long, Total.Sum> {
    public static class Sum {
        public long value;
    }

    @Override
    public Sum createAccumulator() {
        return new Sum();
    }

    public void accumulate(Sum sum, Integer value) {
        sum.value += value == null ? 0 : value;
    }

    public void retract(Sum sum, Integer value) {
        sum.value -= value == null ? 0 : value;
    }

    @Override
    public Long getValue(Sum sum) {
        return sum.value;
    }
}
