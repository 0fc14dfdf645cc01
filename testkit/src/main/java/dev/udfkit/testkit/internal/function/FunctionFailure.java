package dev.udfkit.testkit.internal.function;

import dev.udfkit.testkit.internal.value.Misfit;
import dev.udfkit.testkit.internal.value.Struct;
import java.time.DateTimeException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The function threw, or gave Flink something that it cannot take. The cause tells which. */
public final class FunctionFailure extends RuntimeException {
    private static final int CAUSES_SEARCHED = 10;

    private final String method;
    private final transient @Nullable Struct row;
    private final Throwable thrown;

    public FunctionFailure(String method, @Nullable Struct row, Throwable thrown) {
        super(method, thrown, false, false);
        this.method = method;
        this.row = row;
        this.thrown = thrown;
    }

    /** Runs one method of the function. */
    static <T extends @Nullable Object> T during(
            String method, @Nullable Struct row, Callable<T> call) {
        try {
            return call.call();
        } catch (FunctionFailure e) {
            throw e;
        } catch (Exception | AssertionError | LinkageError | VirtualMachineError e) {
            throw new FunctionFailure(method, row, e);
        }
    }

    public String method() {
        return method;
    }

    public @Nullable Struct row() {
        return row;
    }

    public Throwable thrown() {
        return thrown;
    }

    public boolean isInLifecycle() {
        return method.equals("open") || method.equals("close");
    }

    /** Whether the method is one that takes a new row. */
    public boolean isOnInput() {
        return method.equals("accumulate") || method.equals("add") || method.equals("eval");
    }

    public boolean isMisfit() {
        return thrown instanceof Misfit;
    }

    /** Whether this is how Java code turns down an argument on purpose. */
    public boolean isRefusal() {
        return !isMisfit()
                && anyCause(
                        cause ->
                                cause instanceof IllegalArgumentException
                                        || cause instanceof DateTimeException);
    }

    /** Whether the input was too large for exact arithmetic, or asked for too much output. */
    public boolean isOverflow() {
        return anyCause(
                cause ->
                        cause instanceof OutOfMemoryError
                                || cause instanceof TooManyRows
                                || (cause instanceof ArithmeticException
                                        && String.valueOf(cause.getMessage())
                                                .matches("(?i).*(overflow|out of .*range).*")));
    }

    /**
     * Whether the function's own code, not an immutable collection, calls the method unsupported.
     */
    boolean saysUnsupported() {
        StackTraceElement[] frames = thrown.getStackTrace();
        return thrown instanceof UnsupportedOperationException
                && frames.length > 0
                && !frames[0].getClassName().startsWith("java.");
    }

    /** Completes a sentence that starts with the function's name. */
    public String describe() {
        String call = row == null ? method : method + row;
        return isMisfit()
                ? "gives Flink a value that it cannot take in " + call + ": " + thrown.getMessage()
                : "throws in " + call + ": " + thrown;
    }

    private boolean anyCause(Predicate<Throwable> test) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(CAUSES_SEARCHED)
                .anyMatch(test);
    }

    /** Stops a table function that a generated argument has sent off to count to billions. */
    static final class TooManyRows extends RuntimeException {
        TooManyRows(int limit) {
            super("it emitted more than " + limit + " rows for one call");
        }
    }
}
