package dev.udfkit.testkit.samples;

import java.util.Objects;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.util.Collector;

/** The smallest and the largest non-NULL value as ("min", value) and ("max", value) rows. */
public class Extremes extends TableAggregateFunction<Tuple2<String, Integer>, Extremes.Acc> {
    public static class Acc {
        public Integer min;
        public Integer max;
        public Integer sentMin;
        public Integer sentMax;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Integer value) {
        acc.sentMin = acc.min;
        acc.sentMax = acc.max;
        if (value != null) {
            acc.min = acc.min == null ? value : Math.min(acc.min, value);
            acc.max = acc.max == null ? value : Math.max(acc.max, value);
        }
    }

    public void emitValue(Acc acc, Collector<Tuple2<String, Integer>> out) {
        if (acc.min != null) {
            out.collect(Tuple2.of("min", acc.min));
            out.collect(Tuple2.of("max", acc.max));
        }
    }

    public void emitUpdateWithRetract(Acc acc, RetractableCollector<Tuple2<String, Integer>> out) {
        update("min", acc.sentMin, acc.min, out);
        update("max", acc.sentMax, acc.max, out);
    }

    private static void update(
            String label,
            Integer sent,
            Integer now,
            RetractableCollector<Tuple2<String, Integer>> out) {
        if (Objects.equals(sent, now)) {
            return;
        }
        if (sent != null) {
            out.retract(Tuple2.of(label, sent));
        }
        out.collect(Tuple2.of(label, now));
    }
}
