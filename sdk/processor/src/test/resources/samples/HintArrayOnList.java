// verdict: ok
// why: an ARRAY hint takes List as its conversion class from the declaration
package samples;

import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

public class HintArrayOnList extends ScalarFunction {
    public @DataTypeHint("ARRAY<STRING NOT NULL>") List<String> eval(String text) {
        return Arrays.asList(text.split(" "));
    }
}
