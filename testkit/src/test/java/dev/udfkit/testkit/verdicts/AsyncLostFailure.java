package dev.udfkit.testkit.verdicts;

import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.functions.AsyncScalarFunction;

/** Wrong: when the service refuses a key, the future is never completed. */
public class AsyncLostFailure extends AsyncScalarFunction {
    @SuppressWarnings("FutureReturnValueIgnored") // The fault.
    public void eval(CompletableFuture<Integer> result, String key) {
        CompletableFuture.supplyAsync(() -> ask(key)).thenAccept(result::complete);
    }

    private static Integer ask(String key) {
        if (key.isEmpty()) {
            throw new IllegalArgumentException("empty key");
        }
        return key.length();
    }
}
