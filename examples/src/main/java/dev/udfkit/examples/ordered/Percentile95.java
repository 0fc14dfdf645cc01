package dev.udfkit.examples.ordered;

import dev.udfkit.sdk.ordered.OrderedAggregate;
import dev.udfkit.sdk.ordered.OrderedValues;

/** The smallest value that 95% of the values do not exceed. */
public class Percentile95 extends OrderedAggregate<Double, Double> {
    @Override
    protected Double compute(OrderedValues<Double> values) {
        return values.get((values.size() * 95 - 1) / 100);
    }
}
