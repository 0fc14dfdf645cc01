// verdict: ok
// why: a tuple is a mutable structured type
package samples;

import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorIsTuple extends AggregateFunction<String, Tuple2<Long, Integer>> {
    @Override
    public Tuple2<Long, Integer> createAccumulator() {
        return Tuple2.of(0L, 0);
    }

    @Override
    public String getValue(Tuple2<Long, Integer> acc) {
        return acc.f0 + "/" + acc.f1;
    }

    public void accumulate(Tuple2<Long, Integer> acc, Integer value) {
        acc.f0 += value;
        acc.f1++;
    }
}
