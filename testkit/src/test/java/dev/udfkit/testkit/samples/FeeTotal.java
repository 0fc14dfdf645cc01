package dev.udfkit.testkit.samples;

import java.math.BigDecimal;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.AggregateFunction;

/**
 * Sum of the non-NULL fees, to four decimal places. Broken on purpose: +0.0040, serialize and
 * restore gives 0.0000; without the round trip 0.0040.
 */
@FunctionHint(output = @DataTypeHint("DECIMAL(38, 4)"))
public class FeeTotal extends AggregateFunction<BigDecimal, FeeTotal.Acc> {
    public static class Acc {
        @DataTypeHint("DECIMAL(38, 2)")
        public BigDecimal total = BigDecimal.ZERO;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, @DataTypeHint("DECIMAL(12, 4)") BigDecimal fee) {
        if (fee != null) {
            acc.total = acc.total.add(fee);
        }
    }

    public void merge(Acc acc, Iterable<Acc> others) {
        for (Acc other : others) {
            acc.total = acc.total.add(other.total);
        }
    }

    @Override
    public BigDecimal getValue(Acc acc) {
        return acc.total.setScale(4);
    }
}
