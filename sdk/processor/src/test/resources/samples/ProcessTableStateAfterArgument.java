// verdict: error
// why: state parameters must come before the arguments
// flink: 2
package samples;

import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.ArgumentTrait;
import org.apache.flink.table.annotation.StateHint;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.types.Row;

public class ProcessTableStateAfterArgument extends ProcessTableFunction<Long> {
    public static class Seen {
        public long rows;
    }

    public void eval( // expect: ProcessTableRule
            @ArgumentHint(ArgumentTrait.SET_SEMANTIC_TABLE) Row input, @StateHint Seen seen) {
        collect(++seen.rows);
    }
}
