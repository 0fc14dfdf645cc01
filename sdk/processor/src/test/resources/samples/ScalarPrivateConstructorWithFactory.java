// verdict: ok
// why: a factory method supplies the instance, so the constructor may be private
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarPrivateConstructorWithFactory extends ScalarFunction {
    private ScalarPrivateConstructorWithFactory() {}

    public static ScalarPrivateConstructorWithFactory create() {
        return new ScalarPrivateConstructorWithFactory();
    }

    public String eval(String text) {
        return text.toUpperCase();
    }
}
