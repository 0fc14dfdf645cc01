// verdict: error
// why: a raw CompletableFuture has no result type
package samples;

import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.functions.AsyncScalarFunction;

public class AsyncScalarRawFuture extends AsyncScalarFunction {
    public void eval(CompletableFuture result, String text) { // expect: WrongSignature
        result.complete(text.toUpperCase());
    }
}
