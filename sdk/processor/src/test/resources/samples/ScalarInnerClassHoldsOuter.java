// verdict: error
// why: the non-static inner function drags in an outer object that is not serializable
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarInnerClassHoldsOuter {
    private String prefix = "#";

    public static ScalarFunction create() {
        return new ScalarInnerClassHoldsOuter().new Prefix();
    }

    public class Prefix extends ScalarFunction {
        public String eval(String text) {
            return prefix + text; // expect: NotSerializable
        }
    }
}
