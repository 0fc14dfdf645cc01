// verdict: warning
// why: isDeterministic is left true, so the call is evaluated once while planning and every row gets the same id
package samples;

import java.util.UUID;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarRandomButDeterministic extends ScalarFunction {
    public String eval() {
        return UUID.randomUUID().toString(); // expect: Nondeterministic
    }
}
