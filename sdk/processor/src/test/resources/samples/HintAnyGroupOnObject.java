// verdict: ok
// why: InputGroup.ANY accepts every type as an Object
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.functions.ScalarFunction;

public class HintAnyGroupOnObject extends ScalarFunction {
    public String eval(@DataTypeHint(inputGroup = InputGroup.ANY) Object value) {
        return String.valueOf(value);
    }
}
