package dev.udfkit.examples.sensor;

import dev.udfkit.sdk.tally.Count;
import dev.udfkit.sdk.tally.DoubleSum;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;
import org.jspecify.annotations.Nullable;

/**
 * The mean temperature. Like AVG, it skips NULL and gives NULL for no rows. Unlike AVG, it keeps no
 * trace of a faulty reading that has been taken back.
 */
public class AvgTemperature extends TallyAggregate<Double> {
    private final DoubleSum degrees = declare().doubleSum("degrees");
    private final Count readings = declare().count("readings");

    public void accumulate(Tallies sensor, @Nullable Double temperature) {
        if (temperature != null) {
            degrees.add(sensor, temperature);
            readings.add(sensor);
        }
    }

    @Override
    protected @Nullable Double getValue(Tallies sensor) {
        return degrees.dividedBy(sensor, readings.get(sensor));
    }
}
