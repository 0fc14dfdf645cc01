// verdict: ok
// why: the inner Row.of belongs to the nested ROW and null fits any nullable field
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;

@FunctionHint(output = @DataTypeHint("ROW<word STRING, detail ROW<size INT>, note STRING>"))
public class TableCollectsNestedRow extends TableFunction<Row> {
    public void eval(String text) {
        collect(Row.of(text, Row.of(text.length()), null));
    }
}
