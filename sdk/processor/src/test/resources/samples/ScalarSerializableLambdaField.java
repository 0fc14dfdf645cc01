// verdict: ok
// why: the lambda is cast to Serializable
package samples;

import java.io.Serializable;
import java.util.function.UnaryOperator;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarSerializableLambdaField extends ScalarFunction {
    private final UnaryOperator<String> step =
            (UnaryOperator<String> & Serializable) text -> text.toUpperCase();

    public String eval(String text) {
        return step.apply(text);
    }
}
