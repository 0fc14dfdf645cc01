// verdict: ok
// why: the single argument of Row.of is an array that holds both fields
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;

@FunctionHint(output = @DataTypeHint("ROW<word STRING, size INT>"))
public class TableCollectsRowFromArray extends TableFunction<Row> {
    public void eval(String text) {
        Object[] fields = {text, text.length()};
        collect(Row.of(fields));
    }
}
