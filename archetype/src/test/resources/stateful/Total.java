package com.acme.tallies;

import dev.udfkit.sdk.tally.Count;
import dev.udfkit.sdk.tally.DoubleSum;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;

/** Tallies that lie in the accumulator. */
public class Total extends TallyAggregate<Long> {
    private final DoubleSum sum = declare().doubleSum("sum");
    private final Count rows = declare().count("rows");

    public void accumulate(Tallies group, Long value) {
        sum.add(group, value);
        rows.add(group);
    }

    @Override
    protected Long getValue(Tallies group) {
        return (long) sum.get(group) + rows.get(group);
    }
}
