package dev.udfkit.testkit.internal.core.function;

import org.apache.flink.table.functions.UserDefinedFunction;

/** One open instance of a function. Its methods throw {@link FunctionFailure}. */
public abstract class Instance implements AutoCloseable {
    final Object function;
    final Watchdog watchdog;

    Instance(Target target, Object function, LocalContext context) {
        this.function = function;
        this.watchdog = target.subject().watchdog();
        // A DataStream aggregate has no life cycle.
        if (function instanceof UserDefinedFunction) {
            watchdog.open(
                    "open",
                    () -> {
                        ((UserDefinedFunction) function).open(context);
                        return function;
                    });
        }
    }

    /** The user's own object. */
    public final Object function() {
        return function;
    }

    @Override
    public void close() {
        if (function instanceof UserDefinedFunction) {
            watchdog.call(
                    "close",
                    null,
                    () -> {
                        ((UserDefinedFunction) function).close();
                        return function;
                    });
        }
    }
}
