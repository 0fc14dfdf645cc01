package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;
import dev.udfkit.sdk.internal.Failures;
import dev.udfkit.sdk.internal.HookHints;
import org.apache.flink.table.functions.ScalarFunction;
import org.jspecify.annotations.Nullable;

/**
 * A scalar function of two arguments. A NULL in either argument gives NULL, unless the function
 * implements {@link ReceivesNulls}.
 *
 * @param <A> the first argument
 * @param <B> the second argument
 * @param <OUT> the result
 */
@BaseClass
public abstract class BinaryScalar<A, B, OUT> extends ScalarFunction {
    protected BinaryScalar() {
        HookHints.refuse(getClass());
    }

    /** Returns the result for one row, or null for NULL. */
    protected abstract @Nullable OUT apply(A first, B second) throws Exception;

    /** Called by Flink, whose generated watermark code allows no checked exception here. */
    public final @Nullable OUT eval(A first, B second) {
        try {
            return Nulls.skips(this, first, second) ? null : apply(first, second);
        } catch (Exception e) {
            throw Failures.unchecked(this, e);
        }
    }
}
