package dev.udfkit.sdk.internal;

import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.util.FlinkRuntimeException;
import org.slf4j.LoggerFactory;

/** Skips a record for which a function has thrown, or fails the job. Neither quotes the record. */
public final class BadRecords {
    private final Class<?> function;
    private final Counter skipped;
    private long nextLogged = 1;

    private BadRecords(Class<?> function, Counter skipped) {
        this.function = function;
        this.skipped = skipped;
    }

    public static BadRecords open(UserDefinedFunction function, FunctionContext context) {
        // The identifier, unlike the class name, tells differently configured instances apart.
        return new BadRecords(
                function.getClass(),
                context.getMetricGroup()
                        .addGroup("function", function.functionIdentifier())
                        .counter("numBadRecordsSkipped"));
    }

    /** A function that was never opened, as in a plain unit test, has no metric to report to. */
    public static BadRecords unopened(UserDefinedFunction function) {
        return new BadRecords(function.getClass(), new SimpleCounter());
    }

    /**
     * Counts a record, and logs the 1st, the 10th, the 100th and so on. Async calls end on any
     * thread.
     */
    public synchronized void skip(Exception cause) {
        passOnInterruption(cause);
        skipped.inc();
        if (skipped.getCount() == nextLogged) {
            LoggerFactory.getLogger(function)
                    .warn("Skipped bad record number {}.", nextLogged, withoutRecord(cause));
            nextLogged *= 10;
        }
    }

    /** The failure of a job in which an annotated method has thrown. */
    public static RuntimeException failure(String method, Exception cause) {
        return failure(
                method + " fails on a record",
                "To skip such records or to keep their errors, set onError in its @SqlFunction."
                        + " See docs/methods.md#bad-records in udfkit.",
                cause);
    }

    public static RuntimeException failure(String fault, String fix, Exception cause) {
        passOnInterruption(cause);
        String reason =
                cause instanceof UnfitValueException
                        ? cause.getMessage()
                        : "it throws "
                                + cause.getClass().getName()
                                + ", whose message is left out because it may quote the record.";
        return new FlinkRuntimeException(fault + ": " + reason + " " + fix, withoutRecord(cause));
    }

    /** Flink interrupts a task to cancel it, which says nothing about the record. */
    public static void passOnInterruption(Exception cause) {
        if (cause instanceof InterruptedException) {
            throw Failures.unchecked("The function", cause);
        }
    }

    private static Exception withoutRecord(Exception cause) {
        return cause instanceof UnfitValueException ? cause : BadRecordCause.of(cause);
    }
}
