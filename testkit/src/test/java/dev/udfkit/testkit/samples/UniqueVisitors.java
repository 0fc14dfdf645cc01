package dev.udfkit.testkit.samples;

import java.util.HashSet;
import java.util.Set;
import org.apache.flink.table.functions.AggregateFunction;

/**
 * Number of distinct non-NULL visitors. Broken on purpose: one function instance, x = [a], then y =
 * [a]: y gives 0 instead of 1.
 */
public class UniqueVisitors extends AggregateFunction<Long, UniqueVisitors.Acc> {
    public static class Acc {
        public long visitors;
    }

    private final Set<String> seen = new HashSet<>();

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, String visitor) {
        if (visitor != null && seen.add(visitor)) {
            acc.visitors++;
        }
    }

    @Override
    public Long getValue(Acc acc) {
        return acc.visitors;
    }
}
