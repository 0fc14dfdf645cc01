// verdict: error
// why: Row says nothing about its fields
package samples;

import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.types.Row;

public class ScalarReturnsRowWithoutHint extends ScalarFunction {
    public Row eval(String text) { // expect: NoSqlType
        return Row.of(text, text.length());
    }
}
