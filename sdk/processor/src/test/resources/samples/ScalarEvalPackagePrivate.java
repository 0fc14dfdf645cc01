// verdict: error
// why: eval is not public
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarEvalPackagePrivate extends ScalarFunction {
    String eval(String text) { // expect: MethodModifiers
        return text.toUpperCase();
    }
}
