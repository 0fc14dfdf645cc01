package dev.udfkit.testkit.internal.sandbox;

/** The test is wrong or incomplete, so it says nothing about its SQL. */
public final class Mistake extends AssertionError {
    public Mistake(String message) {
        super(message);
    }

    public Mistake(String message, Throwable cause) {
        super(message, cause);
    }
}
