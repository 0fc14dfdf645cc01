package dev.udfkit.sdk.internal;

import org.apache.flink.util.FlinkRuntimeException;

/** Carries a hook's exception through a method that may not declare one. */
public final class Failures {
    private Failures() {}

    public static RuntimeException unchecked(Object function, Throwable failure) {
        if (failure instanceof Error) {
            throw (Error) failure;
        }
        if (failure instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
        return failure instanceof RuntimeException
                ? (RuntimeException) failure
                : new FlinkRuntimeException(function + " failed: " + failure, failure);
    }
}
