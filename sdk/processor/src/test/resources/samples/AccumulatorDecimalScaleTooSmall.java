// verdict: warning
// why: the accumulator keeps fewer decimals than the input, so the sum is silently rounded after every row
package samples;

import java.math.BigDecimal;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.AggregateFunction;

public class AccumulatorDecimalScaleTooSmall
        extends AggregateFunction<BigDecimal, AccumulatorDecimalScaleTooSmall.Acc> {
    public static class Acc {
        public @DataTypeHint("DECIMAL(20, 2)") BigDecimal sum = BigDecimal.ZERO;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    @Override
    public BigDecimal getValue(Acc acc) {
        return acc.sum;
    }

    @FunctionHint(output = @DataTypeHint("DECIMAL(20, 4)"))
    public void accumulate(Acc acc, @DataTypeHint("DECIMAL(10, 4)") BigDecimal value) {
        acc.sum = acc.sum.add(value); // expect: RoundedDecimal
    }
}
