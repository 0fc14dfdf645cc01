package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;
import dev.udfkit.sdk.internal.HookHints;
import org.apache.flink.table.functions.TableFunction;

/**
 * A table function of two arguments. A NULL in either argument gives no row, unless the function
 * implements {@link ReceivesNulls}.
 *
 * @param <A> the first argument
 * @param <B> the second argument
 * @param <OUT> a row of the result
 */
@BaseClass
public abstract class BinaryTable<A, B, OUT> extends TableFunction<OUT> {
    protected BinaryTable() {
        HookHints.refuse(getClass());
    }

    /** Calls {@link #collect} for each row of the result. */
    protected abstract void apply(A first, B second) throws Exception;

    /** Called by Flink. */
    public final void eval(A first, B second) throws Exception {
        if (!Nulls.skips(this, first, second)) {
            apply(first, second);
        }
    }
}
