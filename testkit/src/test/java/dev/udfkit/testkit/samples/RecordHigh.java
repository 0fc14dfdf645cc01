package dev.udfkit.testkit.samples;

import java.util.Objects;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.util.Collector;

/**
 * The highest non-NULL value as one ("high", value) row. Broken on purpose: [1, 2] with writes made
 * during each emit discarded leaves (high,1) and (high,2); emitValue gives (high,2).
 */
public class RecordHigh extends TableAggregateFunction<Tuple2<String, Integer>, RecordHigh.Acc> {
    public static class Acc {
        public Integer high;
        public Integer sent;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, Integer value) {
        if (value != null && (acc.high == null || value > acc.high)) {
            acc.high = value;
        }
    }

    public void emitValue(Acc acc, Collector<Tuple2<String, Integer>> out) {
        if (acc.high != null) {
            out.collect(Tuple2.of("high", acc.high));
        }
    }

    public void emitUpdateWithRetract(Acc acc, RetractableCollector<Tuple2<String, Integer>> out) {
        if (Objects.equals(acc.high, acc.sent)) {
            return;
        }
        if (acc.sent != null) {
            out.retract(Tuple2.of("high", acc.sent));
        }
        out.collect(Tuple2.of("high", acc.high));
        acc.sent = acc.high;
    }
}
