// verdict: ok
// why: a MapView may be a state parameter of its own
// flink: 2
package samples;

import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.annotation.ArgumentTrait;
import org.apache.flink.table.annotation.StateHint;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.types.Row;

public class ProcessTableViewAsState extends ProcessTableFunction<String> {
    public void eval(
            @StateHint MapView<String, Boolean> seen,
            @ArgumentHint(ArgumentTrait.SET_SEMANTIC_TABLE) Row input)
            throws Exception {
        String text = input.getFieldAs("s");
        if (!seen.contains(text)) {
            seen.put(text, true);
            collect(text);
        }
    }
}
