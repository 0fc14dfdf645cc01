// verdict: ok
// why: the context comes first, then state, then the arguments
// flink: 2
package samples;

import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.ArgumentTrait;
import org.apache.flink.table.annotation.StateHint;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.types.Row;

public class ProcessTableContextAndState extends ProcessTableFunction<Long> {
    public static class Seen {
        public long rows;
    }

    public void eval(
            Context context,
            @StateHint(ttl = "1 day") Seen seen,
            @ArgumentHint(ArgumentTrait.SET_SEMANTIC_TABLE) Row input,
            Integer step) {
        seen.rows += step;
        collect(seen.rows);
    }
}
