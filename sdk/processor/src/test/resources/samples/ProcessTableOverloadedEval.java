// verdict: error
// why: a process table function cannot overload eval
// flink: 2
package samples;

import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.ArgumentTrait;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.types.Row;

public class ProcessTableOverloadedEval extends ProcessTableFunction<String> {
    public void eval(@ArgumentHint(ArgumentTrait.ROW_SEMANTIC_TABLE) Row input) {
        collect(input.getFieldAs("s"));
    }

    public void eval(@ArgumentHint(ArgumentTrait.ROW_SEMANTIC_TABLE) Row input, String prefix) { // expect: ProcessTableRule
        collect(prefix + input.getField("s"));
    }
}
