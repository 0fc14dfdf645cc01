package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BadRecords;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.jspecify.annotations.Nullable;

/** Decides what a message that a parsing base class cannot parse does to the job. */
final class BadMessages {
    private final UserDefinedFunction function;
    private final @Nullable BadRecords skipped;

    private BadMessages(UserDefinedFunction function, @Nullable BadRecords skipped) {
        this.function = function;
        this.skipped = skipped;
    }

    static BadMessages open(UserDefinedFunction function, FunctionContext context) {
        return new BadMessages(
                function,
                function instanceof SkipsBadRecords ? BadRecords.open(function, context) : null);
    }

    static BadMessages unopened(UserDefinedFunction function) {
        return new BadMessages(
                function,
                function instanceof SkipsBadRecords ? BadRecords.unopened(function) : null);
    }

    /** Returns only if the message is to be skipped. */
    void handle(Exception cause) throws InterruptedException {
        if (cause instanceof InterruptedException) {
            throw (InterruptedException) cause;
        }
        if (skipped == null) {
            throw BadRecords.failure(
                    function.getClass().getSimpleName() + " cannot parse a record",
                    "To skip and count such records, let it implement SkipsBadRecords."
                            + " See docs/base-classes.md#parsing-messages in udfkit.",
                    cause);
        }
        skipped.skip(cause);
    }
}
