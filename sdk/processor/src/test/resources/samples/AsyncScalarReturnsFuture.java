// verdict: error
// why: an async eval must be void and complete the future it is given
package samples;

import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.functions.AsyncScalarFunction;

public class AsyncScalarReturnsFuture extends AsyncScalarFunction {
    public CompletableFuture<String> eval(String text) { // expect: WrongSignature
        return CompletableFuture.completedFuture(text.toUpperCase());
    }
}
