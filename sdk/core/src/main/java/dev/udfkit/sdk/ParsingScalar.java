package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;
import org.apache.flink.table.functions.FunctionContext;
import org.jspecify.annotations.Nullable;

/**
 * A scalar function that parses a message. A bad one fails the job, without quoting it, unless the
 * function implements {@link SkipsBadRecords}.
 *
 * @param <IN> the message
 * @param <OUT> the result
 */
@BaseClass
public abstract class ParsingScalar<IN, OUT> extends UnaryScalar<IN, OUT> {
    private transient @Nullable BadMessages badMessages;

    /** Returns the result for one message, or throws any exception if the message is bad. */
    protected abstract @Nullable OUT parse(IN message) throws Exception;

    /** Stands in for {@code open}: runs once before the first record. */
    protected void setUp(FunctionContext context) throws Exception {}

    @Override
    public final void open(FunctionContext context) throws Exception {
        badMessages = BadMessages.open(this, context);
        setUp(context);
    }

    @Override
    protected final @Nullable OUT apply(IN message) throws Exception {
        try {
            return parse(message);
        } catch (Exception e) {
            (badMessages == null ? BadMessages.unopened(this) : badMessages).handle(e);
            return null;
        }
    }
}
