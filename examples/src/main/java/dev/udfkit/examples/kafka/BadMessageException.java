package dev.udfkit.examples.kafka;

/** Says why a message is no product event. */
final class BadMessageException extends Exception {
    BadMessageException(String cause) {
        // Bad messages can come in floods, and nobody reads their stack traces.
        super(cause, null, false, false);
    }
}
