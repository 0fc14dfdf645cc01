package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;
import dev.udfkit.sdk.internal.HookHints;
import org.apache.flink.table.functions.TableFunction;

/**
 * A table function of one argument. A NULL argument gives no row, unless the function implements
 * {@link ReceivesNulls}.
 *
 * @param <IN> the argument
 * @param <OUT> a row of the result
 */
@BaseClass
public abstract class UnaryTable<IN, OUT> extends TableFunction<OUT> {
    protected UnaryTable() {
        HookHints.refuse(getClass());
    }

    /** Calls {@link #collect} for each row of the result. */
    protected abstract void apply(IN input) throws Exception;

    /** Called by Flink. */
    public final void eval(IN input) throws Exception {
        if (!Nulls.skips(this, input)) {
            apply(input);
        }
    }
}
