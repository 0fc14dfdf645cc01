package dev.udfkit.testkit.internal.core.function;

import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A call to the function has gone wrong. It never leaves the testkit. */
public final class FunctionFailure extends RuntimeException {
    /** What went wrong. */
    public enum Problem {
        THREW,
        /** It gave Flink a value that does not fit its type. */
        MISFIT,
        /** Flink cannot hand it an argument that its type allows. */
        UNCONVERTED,
        ENDLESS,
        /** It has emitted a row that nothing takes any more. */
        LOST,
        HUNG
    }

    private final Problem problem;
    private final String method;
    private final transient @Nullable Struct row;
    private final Throwable thrown;

    public FunctionFailure(String method, @Nullable Struct row, Throwable thrown) {
        this(thrown instanceof Misfit ? Problem.MISFIT : Problem.THREW, method, row, thrown);
    }

    FunctionFailure(Problem problem, String method, @Nullable Struct row, Throwable thrown) {
        super(method, thrown, false, false);
        this.problem = problem;
        this.method = method;
        this.row = row;
        this.thrown = thrown;
    }

    public static FunctionFailure endless(String method, int rows) {
        return new FunctionFailure(
                Problem.ENDLESS,
                method,
                null,
                new IllegalStateException("more than " + Report.count(rows, "row")));
    }

    public Problem problem() {
        return problem;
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
        return method.equals("open") || method.equals("finish") || method.equals("close");
    }

    /** Whether the method is one that takes a new row. */
    public boolean isOnInput() {
        return method.equals("accumulate") || method.equals("add") || method.equals("eval");
    }

    /** Whether a class lacks a method or a field that the code was compiled against. */
    public boolean lacksAMember() {
        Throwable root = ExceptionUtils.getRootCause(thrown);
        return root instanceof IncompatibleClassChangeError
                && !(root instanceof IllegalAccessError);
    }

    /** Otherwise the job goes on, with a wrong result. */
    public boolean failsTheJob() {
        return problem != Problem.MISFIT && problem != Problem.LOST;
    }

    /** Whether Flink has turned a number that is too large into NULL. */
    public boolean isOverflow() {
        return thrown instanceof Misfit.Overflow;
    }

    public boolean fillsTheHeap() {
        return ExceptionUtils.indexOfType(thrown, OutOfMemoryError.class) >= 0;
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
        switch (problem) {
            case MISFIT:
                return "gives Flink a value that it cannot take in "
                        + call
                        + ": "
                        + thrown.getMessage();
            case UNCONVERTED:
                return "cannot be called as " + call + ": " + thrown.getMessage();
            case ENDLESS:
                return "emits " + thrown.getMessage() + " in " + call + ", and was stopped.";
            case LOST:
                return "emits " + thrown.getMessage() + " in " + call + ", where it is lost.";
            case HUNG:
                return String.valueOf(thrown.getMessage());
            default:
                return "throws in " + call + ": " + thrown;
        }
    }
}
