package dev.udfkit.testkit.internal.core.function;

import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.util.function.ThrowingConsumer;

/** One open instance of a function. Its methods throw {@link FunctionFailure}. */
public abstract class Instance implements AutoCloseable {
    final Object function;
    final Watchdog watchdog;

    Instance(Target target, Object function, LocalContext context) {
        this.function = function;
        this.watchdog = target.subject().watchdog();
        inLifecycle("open", sql -> sql.open(context));
    }

    /** The user's own object. */
    public final Object function() {
        return function;
    }

    @Override
    public final void close() {
        inLifecycle("close", UserDefinedFunction::close);
    }

    /** A DataStream aggregate has no life cycle. */
    private void inLifecycle(String method, ThrowingConsumer<UserDefinedFunction, Exception> call) {
        if (function instanceof UserDefinedFunction) {
            watchdog.call(
                    method,
                    null,
                    () -> {
                        call.accept((UserDefinedFunction) function);
                        return function;
                    });
        }
    }
}
