package ${package};

import dev.udfkit.sdk.SqlFunction;
import dev.udfkit.sdk.tally.DoubleSum;
import dev.udfkit.sdk.tally.Tallies;
import dev.udfkit.sdk.tally.TallyAggregate;

/** An aggregate made of tallies. It inherits retract and merge, and its sums are exact. */
@SqlFunction(name = "weighted_mean", description = "Averages values by weight.")
public class WeightedMean extends TallyAggregate<Double> {
    private final DoubleSum total = declare().doubleSum("total");
    private final DoubleSum weights = declare().doubleSum("weights");

    public void accumulate(Tallies group, Double value, Double weight) {
        if (value != null && weight != null) {
            total.addProduct(group, value, weight);
            weights.add(group, weight);
        }
    }

    @Override
    protected Double getValue(Tallies group) {
        return total.dividedBy(group, weights);
    }
}
