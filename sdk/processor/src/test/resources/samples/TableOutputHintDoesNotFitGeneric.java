// verdict: error
// why: the hint promises rows but the function collects strings
package samples;

import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.TableFunction;

@FunctionHint(output = @DataTypeHint("ROW<word STRING>"))
public class TableOutputHintDoesNotFitGeneric extends TableFunction<String> { // expect: HintMismatch
    public void eval(String text) {
        collect(text);
    }
}
