// verdict: ok
// why: each async overload takes its result type from its own future
package samples;

import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.functions.AsyncScalarFunction;

public class AsyncScalarOverloads extends AsyncScalarFunction {
    public void eval(CompletableFuture<String> result, String text) {
        result.complete(text.toUpperCase());
    }

    public void eval(CompletableFuture<Long> result, Integer first, Long second) {
        result.complete(first + second);
    }
}
