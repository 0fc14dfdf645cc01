// verdict: error
// why: char has no SQL type
package samples;

import org.apache.flink.table.functions.ScalarFunction;

public class ScalarReturnsChar extends ScalarFunction {
    public char eval(String text) { // expect: NoSqlType
        return text.charAt(0);
    }
}
