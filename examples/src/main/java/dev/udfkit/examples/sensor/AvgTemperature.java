package dev.udfkit.examples.sensor;

import dev.udfkit.sdk.Mergeable;
import dev.udfkit.sdk.Retractable;
import dev.udfkit.sdk.UnaryAggregate;
import org.jspecify.annotations.Nullable;

/** The mean temperature. Like AVG, it skips NULL and gives NULL for no rows. */
public class AvgTemperature extends UnaryAggregate<Double, AvgTemperature.Totals, Double>
        implements Retractable<Double, AvgTemperature.Totals>, Mergeable<AvgTemperature.Totals> {

    /** What Flink keeps for each sensor. */
    public static class Totals {
        public double sum;
        public long count;
    }

    @Override
    public Totals createAccumulator() {
        return new Totals();
    }

    @Override
    public void add(Totals totals, Double temperature) {
        totals.sum += temperature;
        totals.count++;
    }

    @Override
    public void remove(Totals totals, Double temperature) {
        totals.sum -= temperature;
        totals.count--;
    }

    @Override
    public void combine(Totals totals, Totals other) {
        totals.sum += other.sum;
        totals.count += other.count;
    }

    @Override
    public @Nullable Double getValue(Totals totals) {
        return totals.count == 0 ? null : totals.sum / totals.count;
    }
}
