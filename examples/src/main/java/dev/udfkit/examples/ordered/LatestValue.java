package dev.udfkit.examples.ordered;

import dev.udfkit.sdk.ordered.BinaryOrderedAggregate;
import dev.udfkit.sdk.ordered.OrderedValues;
import java.time.LocalDateTime;
import java.util.Map;

/** The value with the latest time. When that row is retracted, the one before it takes over. */
public class LatestValue extends BinaryOrderedAggregate<LocalDateTime, String, String> {
    @Override
    protected String compute(OrderedValues<Map.Entry<LocalDateTime, String>> rows) {
        return rows.largest().getValue();
    }
}
