package dev.udfkit.testkit.internal.core.function;

/**
 * The laws cannot be applied to a function that Flink accepts. Where no test has asked for them by
 * name, it is skipped.
 */
public final class NothingToRun extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public NothingToRun(String message) {
        super(message);
    }
}
