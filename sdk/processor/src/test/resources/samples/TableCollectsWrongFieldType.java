// verdict: error
// why: the hint says BIGINT but Row.of is given an int
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;

@FunctionHint(output = @DataTypeHint("ROW<word STRING, size BIGINT>"))
public class TableCollectsWrongFieldType extends TableFunction<Row> {
    public void eval(String text) {
        collect(Row.of(text, text.length())); // expect: ValueMismatch
    }
}
