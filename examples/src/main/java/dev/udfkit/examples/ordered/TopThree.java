package dev.udfkit.examples.ordered;

import dev.udfkit.sdk.ordered.BinaryOrderedTableAggregate;
import dev.udfkit.sdk.ordered.OrderedValues;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.java.tuple.Tuple2;

/** The name and score of the three rows that score highest. */
public class TopThree extends BinaryOrderedTableAggregate<Long, String, Tuple2<String, Long>> {
    @Override
    protected Stream<Tuple2<String, Long>> compute(OrderedValues<Map.Entry<Long, String>> rows) {
        return rows.descending().limit(3).map(row -> Tuple2.of(row.getValue(), row.getKey()));
    }
}
