package dev.udfkit.examples.ordered;

import dev.udfkit.sdk.ordered.OrderedAggregate;
import dev.udfkit.sdk.ordered.OrderedValues;

/** The middle value, or the mean of the middle two. */
public class Median extends OrderedAggregate<Long, Double> {
    @Override
    protected Double compute(OrderedValues<Long> values) {
        long size = values.size();
        return values.get((size - 1) / 2) / 2.0 + values.get(size / 2) / 2.0;
    }
}
