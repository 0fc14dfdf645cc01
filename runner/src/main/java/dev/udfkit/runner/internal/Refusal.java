package dev.udfkit.runner.internal;

/** The command cannot do as it was asked. The message says why, and what to do. */
final class Refusal extends RuntimeException {
    Refusal(String message) {
        super(message);
    }
}
