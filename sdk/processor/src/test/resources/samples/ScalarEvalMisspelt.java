// verdict: error
// why: the method is called evaluate, so there is no eval
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarEvalMisspelt extends ScalarFunction {
    public String evaluate(String text) { // expect: MissingMethod
        return text.toUpperCase();
    }
}
