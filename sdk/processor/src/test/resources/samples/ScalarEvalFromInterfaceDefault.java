// verdict: error
// why: Flink looks for eval in superclasses only, not in interfaces
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarEvalFromInterfaceDefault {
    public interface Shouting {
        default String eval(String text) {
            return text.toUpperCase();
        }
    }

    public static class Upper extends ScalarFunction implements Shouting {} // expect: MissingMethod
}
