// verdict: ok
// why: a Number parameter fits both hinted inputs
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.ScalarFunction;

public class FunctionHintWiderParameter extends ScalarFunction {
    @FunctionHint(input = @DataTypeHint("INT"))
    @FunctionHint(input = @DataTypeHint("BIGINT"))
    public Long eval(Number value) {
        return value.longValue();
    }
}
