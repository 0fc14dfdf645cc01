package dev.udfkit.examples.tally;

import dev.udfkit.sdk.tally.Frequencies;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;
import org.jspecify.annotations.Nullable;

/** The most frequent value. Of several, the smallest. */
public class Mode extends TallyAggregate<String> {
    private final Frequencies<String> values = declare().frequencies("values", String.class);

    public void accumulate(Tallies group, @Nullable String value) {
        values.add(group, value);
    }

    @Override
    protected @Nullable String getValue(Tallies group) {
        return values.mostFrequent(group);
    }
}
