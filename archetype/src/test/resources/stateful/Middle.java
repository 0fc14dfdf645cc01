package com.acme.tallies;

import dev.udfkit.sdk.ordered.OrderedValues;
import dev.udfkit.sdk.tally.Frequencies;
import dev.udfkit.sdk.tally.Ordered;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;

/** Tallies that lie in pages. */
public class Middle extends TallyAggregate<Long> {
    private final Ordered<Long> values = declare().ordered("values", Long.class);
    private final Frequencies<Long> digits = declare().frequencies("digits", Long.class);

    public void accumulate(Tallies group, Long value) {
        values.add(group, value);
        digits.add(group, value % 10);
    }

    @Override
    protected Long getValue(Tallies group) {
        OrderedValues<Long> sorted = values.get(group);
        return sorted.isEmpty() ? null : sorted.get(sorted.size() / 2) + digits.countOf(group, 0L);
    }
}
