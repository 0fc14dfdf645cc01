// verdict: error
// why: two inputs but one argument name
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.ScalarFunction;

public class FunctionHintArgumentNamesCount extends ScalarFunction {
    @FunctionHint( // expect: InvalidHint
            input = {@DataTypeHint("STRING"), @DataTypeHint("INT")},
            argumentNames = {"text"})
    public String eval(String text, Integer times) {
        return text.repeat(times);
    }
}
