package dev.udfkit.testkit.internal.law;

/** A scenario says nothing about the function, because it was refused. */
final class Discarded extends RuntimeException {
    Discarded(String reason) {
        super(reason, null, false, false);
    }
}
