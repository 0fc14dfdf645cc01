package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A table function that parses a message. A bad one fails the job, without quoting it, unless the
 * function implements {@link SkipsBadRecords}.
 *
 * <p>Rows are emitted once the whole message has parsed. So a bad message gives none of its rows,
 * and an error further down the job is never taken for a bad message.
 *
 * @param <IN> the message
 * @param <OUT> a row of the result
 */
@BaseClass
public abstract class ParsingTable<IN, OUT> extends UnaryTable<IN, OUT> {
    private transient @Nullable BadMessages badMessages;

    /** Returns the rows of one message, or throws any exception if the message is bad. */
    protected abstract List<OUT> parse(IN message) throws Exception;

    /** Stands in for {@code open}: runs once before the first record. */
    protected void setUp(FunctionContext context) throws Exception {}

    @Override
    public final void open(FunctionContext context) throws Exception {
        badMessages = BadMessages.open(this, context);
        setUp(context);
    }

    @Override
    protected final void apply(IN message) throws Exception {
        List<OUT> rows;
        try {
            rows = parse(message);
        } catch (Exception e) {
            if (cameThroughCollect(e)) {
                throw e;
            }
            (badMessages == null ? BadMessages.unopened(this) : badMessages).handle(e);
            return;
        }
        for (OUT row : rows) {
            collect(row);
        }
    }

    /**
     * Nothing keeps {@code parse} from calling the inherited, final {@code collect}. Frames are
     * counted because a table function further up the chain puts its own on both stacks.
     */
    private static boolean cameThroughCollect(Exception failure) {
        long here = collectFrames(new Throwable());
        return ExceptionUtils.findThrowable(failure, cause -> collectFrames(cause) > here)
                .isPresent();
    }

    private static long collectFrames(Throwable trace) {
        return Arrays.stream(trace.getStackTrace())
                .filter(frame -> frame.getClassName().equals(TableFunction.class.getName()))
                .filter(frame -> frame.getMethodName().equals("collect"))
                .count();
    }
}
