// verdict: ok
// why: with named arguments an optional one may come before a required one
package samples;

import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

public class ArgumentHintOptionalFirst extends ScalarFunction {
    public String eval(
            @ArgumentHint(name = "prefix", type = @DataTypeHint("STRING"), isOptional = true)
                    String prefix,
            @ArgumentHint(name = "text", type = @DataTypeHint("STRING")) String text) {
        return prefix == null ? text : prefix + text;
    }
}
