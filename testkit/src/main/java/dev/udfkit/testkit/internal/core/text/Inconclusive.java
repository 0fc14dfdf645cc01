package dev.udfkit.testkit.internal.core.text;

/** Fails a check that cannot start without more from the test. The function may well be right. */
public final class Inconclusive extends AssertionError {
    public Inconclusive(String message) {
        super(message);
    }
}
