package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;
import dev.udfkit.sdk.internal.HookHints;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.util.Collector;

/**
 * A table aggregate function of one argument. A NULL argument skips the row, unless the function
 * implements {@link ReceivesNulls}.
 *
 * <p>Implement {@link Retractable} for updating input, and {@link Mergeable} for session windows.
 *
 * @param <IN> the argument
 * @param <ACC> the accumulator
 * @param <OUT> a row of the result
 */
@BaseClass
public abstract class UnaryTableAggregate<IN, ACC, OUT> extends TableAggregateFunction<OUT, ACC>
        implements UnaryAggregating<IN, ACC> {
    protected UnaryTableAggregate() {
        HookHints.refuse(getClass());
        ExtraOverloads.refuse(getClass());
    }

    /** Adds one row to the accumulator. */
    @Override
    public abstract void add(ACC accumulator, IN input) throws Exception;

    /** Called by Flink. */
    public final void accumulate(ACC accumulator, IN input) throws Exception {
        if (!Nulls.skips(this, input)) {
            add(accumulator, input);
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
