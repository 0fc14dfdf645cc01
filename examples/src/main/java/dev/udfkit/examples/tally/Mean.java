package dev.udfkit.examples.tally;

import dev.udfkit.sdk.tally.Count;
import dev.udfkit.sdk.tally.DoubleSum;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;
import org.jspecify.annotations.Nullable;

/** AVG of doubles, exact whatever has come and gone. */
public class Mean extends TallyAggregate<Double> {
    private final DoubleSum total = declare().doubleSum("total");
    private final Count rows = declare().count("rows");

    public void accumulate(Tallies group, @Nullable Double value) {
        if (value != null) {
            total.add(group, value);
            rows.add(group);
        }
    }

    @Override
    protected @Nullable Double getValue(Tallies group) {
        return total.dividedBy(group, rows.get(group));
    }
}
