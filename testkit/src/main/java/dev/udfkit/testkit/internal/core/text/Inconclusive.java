package dev.udfkit.testkit.internal.core.text;

import org.jspecify.annotations.Nullable;

/** Fails a check that cannot start without more from the test. The function may well be right. */
public class Inconclusive extends AssertionError {
    public Inconclusive(String message) {
        super(message);
    }

    public Inconclusive(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
