package dev.udfkit.examples.tally;

import dev.udfkit.sdk.ordered.OrderedValues;
import dev.udfkit.sdk.tally.Constant;
import dev.udfkit.sdk.tally.Ordered;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;
import org.jspecify.annotations.Nullable;

/** {@code percentile(v, p)}, between the two nearest values. SQL casts any number to DOUBLE. */
public class Percentile extends TallyAggregate<Double> {
    private final Ordered<Double> values = declare().ordered("values", Double.class);
    private final Constant<Double> fraction = declare().constant("p", Double.class);

    public void accumulate(Tallies group, @Nullable Double value, @Nullable Double p) {
        if (p != null && !(p >= 0 && p <= 1)) {
            throw new IllegalArgumentException("The p of a percentile must be from 0 to 1.");
        }
        values.add(group, value);
        fraction.set(group, p);
    }

    @Override
    protected @Nullable Double getValue(Tallies group) {
        OrderedValues<Double> sorted = values.get(group);
        Double p = fraction.get(group);
        if (sorted.isEmpty() || p == null) {
            return null;
        }
        double rank = p * (double) (sorted.size() - 1);
        double below = sorted.get((long) rank);
        double above = sorted.get((long) Math.ceil(rank));
        double share = rank - Math.floor(rank);
        return below == above ? below : (1 - share) * below + share * above;
    }
}
