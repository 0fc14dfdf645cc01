// verdict: ok
// why: DataStream's AggregateFunction shares a name with the table one but none of its rules
package samples;

import org.apache.flink.api.common.functions.AggregateFunction;

public class AggregateFromDataStreamApi implements AggregateFunction<Integer, Long, Long> {
    @Override
    public Long createAccumulator() {
        return 0L;
    }

    @Override
    public Long add(Integer value, Long sum) {
        return sum + value;
    }

    @Override
    public Long getResult(Long sum) {
        return sum;
    }

    @Override
    public Long merge(Long left, Long right) {
        return left + right;
    }
}
