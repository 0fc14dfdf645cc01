package dev.udfkit.sdk.internal.methods;

import dev.udfkit.sdk.internal.UnfitValueException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Function;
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
            CompletableFuture<R> future,
            Callable<? extends @Nullable CompletionStage<? extends T>> method,
            FunctionWithException<T, R, Exception> conversion,
            Function<Exception, R> onError) {
        BiConsumer<T, @Nullable Throwable> completion =
                (value, failure) -> {
                    try {
                        future.complete(outcome(value, failure, conversion, onError));
                    } catch (Throwable failedCall) {
                        future.completeExceptionally(failedCall);
                    }
                };
        try {
            CompletionStage<? extends T> stage = method.call();
            if (stage == null) {
                throw new UnfitValueException("the method returns null instead of a stage.");
            }
            CompletionStage<?> unused = stage.whenComplete(completion);
        } catch (Throwable failure) {
            completion.accept(null, failure);
        }
    }

    private static <T, R> R outcome(
            T value,
            @Nullable Throwable failure,
            FunctionWithException<T, R, Exception> conversion,
            Function<Exception, R> onError)
            throws Throwable {
        try {
            if (failure != null) {
                throw ExceptionUtils.stripCompletionException(failure);
            }
            return conversion.apply(value);
        } catch (Exception badRecord) {
            return onError.apply(badRecord);
        }
    }
}
