// verdict: error
// why: two arguments share one name
package samples;

import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

public class ArgumentHintDuplicateName extends ScalarFunction {
    public String eval(
            @ArgumentHint(name = "part", type = @DataTypeHint("STRING")) String first,
            @ArgumentHint(name = "part", type = @DataTypeHint("STRING")) String second) { // expect: InvalidHint
        return first + second;
    }
}
