// verdict: ok
// why: a class-level DataTypeHint on a structured type sets precision and scale for its fields
package samples;

import java.math.BigDecimal;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

public class HintDecimalDefaultsOnClass extends ScalarFunction {
    @DataTypeHint(defaultDecimalPrecision = 12, defaultDecimalScale = 4)
    public static class Money {
        public BigDecimal amount;
    }

    public Money eval(@DataTypeHint("DECIMAL(10, 4)") BigDecimal amount) {
        Money money = new Money();
        money.amount = amount.add(amount);
        return money;
    }
}
