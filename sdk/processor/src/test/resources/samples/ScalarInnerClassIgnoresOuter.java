// verdict: ok
// why: Flink clears the inner function's reference to its outer object because nothing uses it
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarInnerClassIgnoresOuter {
    public static ScalarFunction create() {
        return new ScalarInnerClassIgnoresOuter().new Upper();
    }

    public class Upper extends ScalarFunction {
        public String eval(String text) {
            return text.toUpperCase();
        }
    }
}
