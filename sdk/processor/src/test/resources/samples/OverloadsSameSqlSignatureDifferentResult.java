// verdict: error
// why: both overloads take STRING but declare different results
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.ScalarFunction;

public class OverloadsSameSqlSignatureDifferentResult extends ScalarFunction {
    @FunctionHint(input = @DataTypeHint("STRING"))
    public Integer eval(CharSequence text) {
        return text.length();
    }

    public String eval(String text) { // expect: AmbiguousOverloads
        return text.toUpperCase();
    }
}
