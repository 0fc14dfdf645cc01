package dev.udfkit.sdk;

import org.apache.flink.util.FlinkRuntimeException;

/** Carries a hook's exception through a method that may not declare one. */
final class Failures {
    private Failures() {}

    static RuntimeException unchecked(Object function, Exception failure) {
        if (failure instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
        return failure instanceof RuntimeException
                ? (RuntimeException) failure
                : new FlinkRuntimeException(function + " failed: " + failure, failure);
    }
}
