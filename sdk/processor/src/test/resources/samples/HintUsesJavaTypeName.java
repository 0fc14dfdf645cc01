// verdict: error
// why: LONG is not a SQL type; BIGINT is
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

public class HintUsesJavaTypeName extends ScalarFunction {
    public @DataTypeHint("LONG") Long eval(Integer value) { // expect: InvalidTypeString
        return value.longValue();
    }
}
