package dev.udfkit.testkit.samples;

import java.math.BigDecimal;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.AggregateFunction;

/** Sum of the non-NULL amounts; NULL when there are none. */
@FunctionHint(output = @DataTypeHint("DECIMAL(38, 2)"))
public class MoneyTotal extends AggregateFunction<BigDecimal, MoneyTotal.Acc> {
    public static class Acc {
        @DataTypeHint("DECIMAL(38, 6)")
        public BigDecimal total = BigDecimal.ZERO;

        public long count;
    }

    @Override
    public Acc createAccumulator() {
        return new Acc();
    }

    public void accumulate(Acc acc, @DataTypeHint("DECIMAL(12, 2)") BigDecimal amount) {
        if (amount != null) {
            acc.total = acc.total.add(amount);
            acc.count++;
        }
    }

    public void retract(Acc acc, @DataTypeHint("DECIMAL(12, 2)") BigDecimal amount) {
        if (amount != null) {
            acc.total = acc.total.subtract(amount);
            acc.count--;
        }
    }

    public void merge(Acc acc, Iterable<Acc> others) {
        for (Acc other : others) {
            acc.total = acc.total.add(other.total);
            acc.count += other.count;
        }
    }

    @Override
    public BigDecimal getValue(Acc acc) {
        return acc.count == 0 ? null : acc.total;
    }
}
