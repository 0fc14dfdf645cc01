// verdict: error
// why: the only constructor is private and nothing calls it
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarOnlyPrivateConstructor extends ScalarFunction {
    private ScalarOnlyPrivateConstructor() {} // expect: NoUsableConstructor

    public String eval(String text) {
        return text.toUpperCase();
    }
}
