// verdict: warning
// why: the result is declared NOT NULL but eval returns null, so IS NULL is silently false
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

public class HintNotNullButReturnsNull extends ScalarFunction {
    public @DataTypeHint("STRING NOT NULL") String eval(Integer value) {
        if (value == null) {
            return null; // expect: NullResult
        }
        return value.toString();
    }
}
