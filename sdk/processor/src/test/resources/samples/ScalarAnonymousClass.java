// verdict: error
// why: an anonymous function class is never public
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarAnonymousClass {
    public static ScalarFunction create() {
        return new ScalarFunction() { // expect: ClassNotPublic
            public String eval(String text) {
                return text.toUpperCase();
            }
        };
    }
}
