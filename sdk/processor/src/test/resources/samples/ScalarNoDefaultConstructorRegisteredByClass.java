// verdict: error
// why: it is registered by class but has no public default constructor
package samples;

import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarNoDefaultConstructorRegisteredByClass extends ScalarFunction {
    private final String prefix;

    public ScalarNoDefaultConstructorRegisteredByClass(String prefix) {
        this.prefix = prefix;
    }

    public static void register(TableEnvironment tables) {
        tables.createTemporarySystemFunction(
                "f", ScalarNoDefaultConstructorRegisteredByClass.class); // expect: NoUsableConstructor
    }

    public String eval(String text) {
        return prefix + text;
    }
}
