// verdict: error
// why: the map's value type is Object
package samples;

import java.util.Map;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarReturnsMapOfObject extends ScalarFunction {
    public Map<String, Object> eval(String text) { // expect: NoSqlType
        return Map.of("length", text.length());
    }
}
