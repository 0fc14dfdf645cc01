package dev.udfkit.examples.sensor;

import dev.udfkit.sdk.BinaryAggregate;
import dev.udfkit.sdk.Mergeable;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * The mean temperature and the latest timestamp, or NULL for no rows.
 *
 * <p>It cannot retract: if the latest reading left, the one before it would be unknown. Flink
 * therefore refuses to plan it on updating input.
 */
@FunctionHint(output = @DataTypeHint("ROW<avgTemp DOUBLE, lastTs BIGINT>"))
public class AvgWithLastTime extends BinaryAggregate<Double, Long, AvgWithLastTime.Totals, Row>
        implements Mergeable<AvgWithLastTime.Totals> {

    /** What Flink keeps for each sensor. */
    public static class Totals {
        public double sum;
        public long count;
        public long lastTs = Long.MIN_VALUE;
    }

    @Override
    public Totals createAccumulator() {
        return new Totals();
    }

    @Override
    public void add(Totals totals, Double temperature, Long ts) {
        totals.sum += temperature;
        totals.count++;
        totals.lastTs = Math.max(totals.lastTs, ts);
    }

    @Override
    public void combine(Totals totals, Totals other) {
        totals.sum += other.sum;
        totals.count += other.count;
        totals.lastTs = Math.max(totals.lastTs, other.lastTs);
    }

    @Override
    public @Nullable Row getValue(Totals totals) {
        return totals.count == 0 ? null : Row.of(totals.sum / totals.count, totals.lastTs);
    }
}
