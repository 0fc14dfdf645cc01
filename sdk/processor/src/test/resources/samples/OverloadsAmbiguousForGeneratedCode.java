// verdict: error
// why: the generated call matches both overloads equally well and does not compile
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.functions.ScalarFunction;

public class OverloadsAmbiguousForGeneratedCode extends ScalarFunction {
    public String eval(String first, @DataTypeHint(inputGroup = InputGroup.ANY) Object second) {
        return first + second;
    }

    public String eval(@DataTypeHint(inputGroup = InputGroup.ANY) Object first, String second) { // expect: AmbiguousOverloads
        return first + second;
    }
}
