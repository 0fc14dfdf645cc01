// verdict: warning
// why: defaultDecimalPrecision without a scale means scale 0, so the fraction is silently rounded away
package samples;

import java.math.BigDecimal;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

public class HintPrecisionWithoutScaleRounds extends ScalarFunction {
    public @DataTypeHint(defaultDecimalPrecision = 12) BigDecimal eval(Integer quarters) { // expect: RoundedDecimal
        return new BigDecimal("0.25").multiply(BigDecimal.valueOf(quarters));
    }
}
