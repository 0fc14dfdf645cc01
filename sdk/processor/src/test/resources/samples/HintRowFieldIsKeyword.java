// verdict: error
// why: the field name timestamp is a keyword and needs backticks
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.types.Row;

public class HintRowFieldIsKeyword extends ScalarFunction {
    public @DataTypeHint("ROW<word STRING, timestamp BIGINT>") Row eval(String text) { // expect: InvalidTypeString
        return Row.of(text, 0L);
    }
}
