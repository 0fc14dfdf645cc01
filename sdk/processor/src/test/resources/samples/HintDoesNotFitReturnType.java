// verdict: error
// why: the hint says INT but eval returns String
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

public class HintDoesNotFitReturnType extends ScalarFunction {
    @DataTypeHint("INT")
    public String eval(String text) { // expect: HintMismatch
        return text.toUpperCase();
    }
}
