// verdict: ok
// why: a hint may be narrower than a declared Object
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

public class HintOnObjectResult extends ScalarFunction {
    public @DataTypeHint("INT") Object eval(@DataTypeHint("STRING") Object text) {
        return text.toString().length();
    }
}
