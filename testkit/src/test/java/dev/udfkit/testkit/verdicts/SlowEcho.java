package dev.udfkit.testkit.verdicts;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.table.functions.AsyncScalarFunction;

/** Right, and takes as long as a fast service would. */
public class SlowEcho extends AsyncScalarFunction {
    public void eval(CompletableFuture<String> result, String text) {
        result.completeAsync(
                () -> text, CompletableFuture.delayedExecutor(10, TimeUnit.MILLISECONDS));
    }
}
