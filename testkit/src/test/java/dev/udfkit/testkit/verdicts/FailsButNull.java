package dev.udfkit.testkit.verdicts;

import java.math.BigDecimal;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

/** For 1000, Flink gives NULL and the job goes on. */
public class FailsButNull extends ScalarFunction {
    public @DataTypeHint("DECIMAL(4, 2)") BigDecimal eval(Integer v) {
        return v == null ? null : new BigDecimal(v);
    }
}
