// verdict: error
// why: one overload that cannot be extracted breaks calls to the good one too
package samples;

import java.util.UUID;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarOneBadOverload extends ScalarFunction {
    public String eval(String text) {
        return text.toUpperCase();
    }

    public String eval(UUID id) { // expect: NoSqlType
        return id.toString();
    }
}
