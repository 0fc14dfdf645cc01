package dev.udfkit.processor.internal.model;

/** Abandons a class that mentions something the compiler could not resolve, and will report. */
public final class UnresolvedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnresolvedException() {
        super(null, null, false, false);
    }
}
