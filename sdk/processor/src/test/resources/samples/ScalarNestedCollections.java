// verdict: ok
// why: Map and List nest freely when no hint overrides them
package samples;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarNestedCollections extends ScalarFunction {
    public Map<String, List<String>> eval(String text) {
        return Map.of("words", Arrays.asList(text.split(" ")));
    }
}
