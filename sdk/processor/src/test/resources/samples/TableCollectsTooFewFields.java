// verdict: error
// why: the hint has two fields but Row.of is given one
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;

@FunctionHint(output = @DataTypeHint("ROW<word STRING, size INT>"))
public class TableCollectsTooFewFields extends TableFunction<Row> {
    public void eval(String text) {
        collect(Row.of(text)); // expect: ValueMismatch
    }
}
