// verdict: error
// why: a class-level hint must fit every eval, not just one of them
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.ScalarFunction;

@FunctionHint(input = @DataTypeHint("STRING"), output = @DataTypeHint("STRING"))
public class FunctionHintOnClassMissesOneOverload extends ScalarFunction {
    public String eval(String text) {
        return text.toUpperCase();
    }

    public String eval(String text, Integer times) { // expect: HintMismatch
        return text.repeat(times);
    }
}
