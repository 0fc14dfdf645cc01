package dev.udfkit.sdk.internal;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for what a function threw, with its class and its stack trace but without its message.
 * Parsers quote their input, and logs are read more widely than topics.
 */
final class BadRecordCause extends IllegalArgumentException {
    /** Never printed or sent. The testkit reads it, to show a test what was really thrown. */
    @SuppressWarnings("UnusedVariable")
    private final transient Throwable original;

    private BadRecordCause(Throwable original, @Nullable BadRecordCause cause) {
        super(original.getClass().getName(), cause);
        this.original = original;
        setStackTrace(original.getStackTrace());
    }

    static BadRecordCause of(Throwable original) {
        return of(original, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static BadRecordCause of(Throwable original, Set<Throwable> seen) {
        seen.add(original);
        Throwable cause = original.getCause();
        return new BadRecordCause(
                original, cause == null || seen.contains(cause) ? null : of(cause, seen));
    }
}
