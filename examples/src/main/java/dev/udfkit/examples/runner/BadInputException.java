package dev.udfkit.examples.runner;

/** Something for the user to correct. The message says it all, so no stack trace is printed. */
public final class BadInputException extends Exception {
    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
