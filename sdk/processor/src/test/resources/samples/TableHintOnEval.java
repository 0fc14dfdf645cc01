// verdict: ok
// why: a DataTypeHint on a void eval describes the collected rows
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;

public class TableHintOnEval extends TableFunction<Row> {
    @DataTypeHint("ROW<word STRING, size INT>")
    public void eval(String text) {
        collect(Row.of(text, text.length()));
    }
}
