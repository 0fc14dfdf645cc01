// verdict: warning
// why: a Long accumulator cannot be changed in place, so the result silently stays 0
package samples;

import org.apache.flink.table.functions.AggregateFunction;

public class AggregateImmutableAccumulator extends AggregateFunction<Long, Long> { // expect: ImmutableAccumulator
    @Override
    public Long createAccumulator() {
        return 0L;
    }

    @Override
    public Long getValue(Long sum) {
        return sum;
    }

    public void accumulate(Long sum, Integer value) {
        sum += value;
    }
}
