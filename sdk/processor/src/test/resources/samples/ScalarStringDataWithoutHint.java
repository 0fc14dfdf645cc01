// verdict: error
// why: internal classes need a type hint
package samples;

import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.ScalarFunction;

public class ScalarStringDataWithoutHint extends ScalarFunction {
    public Integer eval(StringData text) { // expect: NoSqlType
        return text.toBytes().length;
    }
}
