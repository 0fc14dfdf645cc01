package dev.udfkit.sdk;

import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Decides what a record that does not parse does to the job. */
final class BadRecords {
    private final Class<?> function;
    private final @Nullable Counter skipped;
    private long nextLogged = 1;

    private BadRecords(Class<?> function, @Nullable Counter skipped) {
        this.function = function;
        this.skipped = skipped;
    }

    static BadRecords open(UserDefinedFunction function, FunctionContext context) {
        if (!(function instanceof SkipsBadRecords)) {
            return new BadRecords(function.getClass(), null);
        }
        // The identifier, unlike the class name, tells differently configured instances apart.
        return new BadRecords(
                function.getClass(),
                context.getMetricGroup()
                        .addGroup("function", function.functionIdentifier())
                        .counter("numBadRecordsSkipped"));
    }

    /** A function that was never opened, as in a plain unit test, has no metric to report to. */
    static BadRecords unopened(UserDefinedFunction function) {
        return new BadRecords(
                function.getClass(),
                function instanceof SkipsBadRecords ? new SimpleCounter() : null);
    }

    /** Returns only if the record is to be skipped. */
    void handle(Exception cause) throws InterruptedException {
        if (cause instanceof InterruptedException) {
            throw (InterruptedException) cause;
        }
        if (skipped == null) {
            throw new FlinkRuntimeException(
                    String.format(
                            "%s cannot parse a record: it throws %s, whose message is left out because it may quote the record."
                                    + " To skip and count such records, let it implement SkipsBadRecords."
                                    + " See docs/base-classes.md#parsing-messages in udfkit.",
                            function.getSimpleName(), cause.getClass().getName()),
                    BadRecordCause.of(cause));
        }
        skipped.inc();
        if (skipped.getCount() == nextLogged) {
            LoggerFactory.getLogger(function)
                    .warn("Skipped bad record number {}.", nextLogged, BadRecordCause.of(cause));
            nextLogged *= 10;
        }
    }
}
