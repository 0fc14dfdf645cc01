// verdict: error
// why: the transient field is set only by its initializer, so it is null after deserialization
package samples;

import java.util.regex.Pattern;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarTransientFieldWithInitializer extends ScalarFunction {
    private final transient Pattern blanks = Pattern.compile("\\s+"); // expect: TransientFieldNull

    public String eval(String text) {
        return blanks.matcher(text).replaceAll("_");
    }
}
