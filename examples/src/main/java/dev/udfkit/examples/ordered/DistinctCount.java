package dev.udfkit.examples.ordered;

import dev.udfkit.sdk.ordered.OrderedAggregate;
import dev.udfkit.sdk.ordered.OrderedValues;

/** The number of different strings. */
public class DistinctCount extends OrderedAggregate<String, Long> {
    @Override
    protected Long compute(OrderedValues<String> values) {
        return values.distinctCount();
    }

    @Override
    protected Long emptyResult() {
        return 0L;
    }
}
