package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;
import dev.udfkit.sdk.internal.HookHints;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.util.Collector;

/**
 * A table aggregate function of two arguments. A NULL in either argument skips the row, unless the
 * function implements {@link ReceivesNulls}.
 *
 * <p>Implement {@link BinaryRetractable} for updating input, and {@link Mergeable} for session
 * windows.
 *
 * @param <A> the first argument
 * @param <B> the second argument
 * @param <ACC> the accumulator
 * @param <OUT> a row of the result
 */
@BaseClass
public abstract class BinaryTableAggregate<A, B, ACC, OUT> extends TableAggregateFunction<OUT, ACC>
        implements BinaryAggregating<A, B, ACC> {
    protected BinaryTableAggregate() {
        HookHints.refuse(getClass());
        ExtraOverloads.refuse(getClass());
    }

    /** Adds one row to the accumulator. */
    @Override
    public abstract void add(ACC accumulator, A first, B second) throws Exception;

    /** Called by Flink. */
    public final void accumulate(ACC accumulator, A first, B second) throws Exception {
        if (!Nulls.skips(this, first, second)) {
            add(accumulator, first, second);
        }
    }

    /**
     * Emits the whole current result. Flink also asks when there are no rows. Must not change the
     * accumulator.
     */
    protected abstract void emit(ACC accumulator, Collector<OUT> out) throws Exception;

    /** Called by Flink. */
    public final void emitValue(ACC accumulator, Collector<OUT> out) throws Exception {
        emit(accumulator, out);
    }
}
