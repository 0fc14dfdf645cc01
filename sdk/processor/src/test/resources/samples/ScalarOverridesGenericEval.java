// verdict: error
// why: overriding a generic eval leaves a bridge method eval(Object), which Flink tries to extract
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarOverridesGenericEval {
    public abstract static class Identity<T> extends ScalarFunction {
        public T eval(T value) {
            return value;
        }
    }

    public static class Upper extends Identity<String> {
        @Override
        public String eval(String text) { // expect: BridgeMethod
            return text.toUpperCase();
        }
    }
}
