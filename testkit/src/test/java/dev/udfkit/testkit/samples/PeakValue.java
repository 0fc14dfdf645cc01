package dev.udfkit.testkit.samples;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.table.functions.AggregateFunction;

/**
 * Largest non-NULL value of an updating input. Broken on purpose: +7, +7, -7 gives NULL;
 * accumulating [7] gives 7.
 */
public class PeakValue extends AggregateFunction<Integer, PeakValue.Acc> {
    public static class Acc {
        public Map<Integer, Boolean> present = new HashMap<>();
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Integer value) {
        if (value != null) {
            acc.present.put(value, true);
        }
    }

    public void retract(Acc acc, Integer value) {
        if (value != null) {
            acc.present.remove(value);
        }
    }

    @Override
    public Integer getValue(Acc acc) {
        return acc.present.isEmpty() ? null : Collections.max(acc.present.keySet());
    }
}
