// verdict: ok
// why: a class-level hint with only an output applies to every overload
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;

@FunctionHint(output = @DataTypeHint("ROW<label STRING, size INT>"))
public class FunctionHintOutputSharedByOverloads extends TableFunction<Row> {
    public void eval(String text) {
        collect(Row.of(text, text.length()));
    }

    public void eval(Integer value) {
        collect(Row.of(value.toString(), value));
    }
}
