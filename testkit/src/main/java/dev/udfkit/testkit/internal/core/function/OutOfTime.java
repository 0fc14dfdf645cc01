package dev.udfkit.testkit.internal.core.function;

/** A slow function has used up the time for one step of its check. The message says how. */
public final class OutOfTime extends RuntimeException {
    OutOfTime(String reason) {
        super(reason, null, false, false);
    }
}
