package dev.udfkit.examples.tally;

import dev.udfkit.sdk.tally.Moments;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;
import org.jspecify.annotations.Nullable;

/** VAR_POP of doubles, exact however far they lie from zero. */
public class Variance extends TallyAggregate<Double> {
    private final Moments values = declare().moments("values");

    public void accumulate(Tallies group, @Nullable Double value) {
        if (value != null) {
            values.add(group, value);
        }
    }

    @Override
    protected @Nullable Double getValue(Tallies group) {
        return values.populationVariance(group);
    }
}
