// verdict: error
// why: STRING cannot be bridged to StringBuilder
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

public class HintBridgedToUnsupportedClass extends ScalarFunction {
    public @DataTypeHint(value = "STRING", bridgedTo = StringBuilder.class) StringBuilder eval( // expect: HintMismatch
            String text) {
        return new StringBuilder(text);
    }
}
