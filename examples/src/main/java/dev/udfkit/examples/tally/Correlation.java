package dev.udfkit.examples.tally;

import dev.udfkit.sdk.tally.Comoments;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;
import org.jspecify.annotations.Nullable;

/** Pearson's correlation of two columns, or NULL unless both vary. */
public class Correlation extends TallyAggregate<Double> {
    private final Comoments pairs = declare().comoments("pairs");

    public void accumulate(Tallies group, @Nullable Double x, @Nullable Double y) {
        if (x != null && y != null) {
            pairs.add(group, x, y);
        }
    }

    @Override
    protected @Nullable Double getValue(Tallies group) {
        return pairs.correlation(group);
    }
}
