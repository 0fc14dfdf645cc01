package dev.udfkit.sdk.internal.methods;

import dev.udfkit.sdk.internal.UnfitValueException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.function.FunctionWithException;
import org.jspecify.annotations.Nullable;

/** Completes the future that Flink waits for, whatever an async method does. */
public final class AsyncCall {
    private AsyncCall() {}

    /**
     * Calls a method, and passes on its result when that is ready.
     *
     * @param onError gives the result for a bad record, or throws to fail the call
     */
    public static <T, R> void complete(
            UserDefinedFunction function,
            CompletableFuture<R> future,
            Callable<? extends @Nullable CompletionStage<? extends T>> method,
            FunctionWithException<T, R, Exception> conversion,
            Function<Exception, R> onError) {
        Completion<R> completion = new Completion<>(function, future, onError);
        try {
            CompletionStage<? extends T> stage = method.call();
            if (stage == null) {
                throw new UnfitValueException("the method returns null instead of a stage.");
            }
            CompletionStage<?> unused =
                    stage.whenComplete(
                            (value, failure) -> {
                                if (failure == null) {
                                    completion.succeed(() -> conversion.apply(value));
                                } else {
                                    completion.fail(
                                            ExceptionUtils.stripCompletionException(failure));
                                }
                            });
        } catch (Throwable failure) {
            completion.fail(failure);
        }
    }

    /**
     * Stages end on any thread, so one call of a function completes at a time. Flink's counters are
     * not thread-safe, nor are the converters that Flink 1.20 runs on the completing thread.
     */
    private static final class Completion<R> {
        private final UserDefinedFunction function;
        private final CompletableFuture<R> future;
        private final Function<Exception, R> onError;

        Completion(
                UserDefinedFunction function,
                CompletableFuture<R> future,
                Function<Exception, R> onError) {
            this.function = function;
            this.future = future;
            this.onError = onError;
        }

        void succeed(Callable<R> conversion) {
            try {
                R result = conversion.call();
                synchronized (function) {
                    future.complete(result);
                }
            } catch (Throwable failure) {
                fail(failure);
            }
        }

        void fail(Throwable failure) {
            if (!(failure instanceof Exception)) {
                future.completeExceptionally(failure);
                return;
            }
            try {
                synchronized (function) {
                    future.complete(onError.apply((Exception) failure));
                }
            } catch (Throwable failedCall) {
                future.completeExceptionally(failedCall);
            }
        }
    }
}
