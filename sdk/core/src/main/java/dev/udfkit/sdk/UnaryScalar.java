package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;
import dev.udfkit.sdk.internal.Failures;
import dev.udfkit.sdk.internal.HookHints;
import org.apache.flink.table.functions.ScalarFunction;
import org.jspecify.annotations.Nullable;

/**
 * A scalar function of one argument. A NULL argument gives NULL, unless the function implements
 * {@link ReceivesNulls}.
 *
 * @param <IN> the argument
 * @param <OUT> the result
 */
@BaseClass
public abstract class UnaryScalar<IN, OUT> extends ScalarFunction {
    protected UnaryScalar() {
        HookHints.refuse(getClass());
    }

    /** Returns the result for one row, or null for NULL. */
    protected abstract @Nullable OUT apply(IN input) throws Exception;

    /** Called by Flink, whose generated watermark code allows no checked exception here. */
    public final @Nullable OUT eval(IN input) {
        try {
            return Nulls.skips(this, input) ? null : apply(input);
        } catch (Exception e) {
            throw Failures.unchecked(this, e);
        }
    }
}
