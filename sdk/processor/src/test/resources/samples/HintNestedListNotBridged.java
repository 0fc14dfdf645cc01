// verdict: error
// why: the hint bridges only the outer type, so Flink expects String[] map values and gets lists
package samples;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;

public class HintNestedListNotBridged extends ScalarFunction {
    public @DataTypeHint("MAP<STRING, ARRAY<STRING>>") Map<String, List<String>> eval(String text) { // expect: HintMismatch
        return Map.of("words", Arrays.asList(text.split(" ")));
    }
}
