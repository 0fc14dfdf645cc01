package dev.udfkit.examples.tally;

import dev.udfkit.sdk.tally.Constant;
import dev.udfkit.sdk.tally.Ordered;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;
import org.jspecify.annotations.Nullable;

/** {@code top_values(v, n)}: an array of the n largest values, the largest first. */
public class TopValues extends TallyAggregate<Long[]> {
    private final Ordered<Long> values = declare().ordered("values", Long.class);
    private final Constant<Integer> limit = declare().constant("n", Integer.class);

    public void accumulate(Tallies group, @Nullable Long value, @Nullable Integer n) {
        if (n != null && n < 0) {
            throw new IllegalArgumentException("The n of top-N must not be negative.");
        }
        values.add(group, value);
        limit.set(group, n);
    }

    @Override
    protected Long @Nullable [] getValue(Tallies group) {
        Integer n = limit.get(group);
        return n == null ? null : values.get(group).descending().limit(n).toArray(Long[]::new);
    }
}
