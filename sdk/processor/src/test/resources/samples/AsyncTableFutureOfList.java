// verdict: error
// why: the future must hold a Collection, not a List
// flink: 2
package samples;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.functions.AsyncTableFunction;

public class AsyncTableFutureOfList extends AsyncTableFunction<String> {
    public void eval(CompletableFuture<List<String>> result, String text) { // expect: WrongSignature
        result.complete(Arrays.asList(text.split(" ")));
    }
}
