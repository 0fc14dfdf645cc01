package dev.udfkit.examples.ordered;

import dev.udfkit.sdk.ordered.OrderedAggregate;
import dev.udfkit.sdk.ordered.OrderedValues;

/** MAX, without the scan of the whole group when the maximum is retracted. */
public class LargestValue extends OrderedAggregate<Long, Long> {
    @Override
    protected Long compute(OrderedValues<Long> values) {
        return values.largest();
    }
}
