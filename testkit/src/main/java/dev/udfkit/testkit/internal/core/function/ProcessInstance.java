package dev.udfkit.testkit.internal.core.function;

import dev.udfkit.testkit.internal.core.flink.process.ProcessOperator;
import dev.udfkit.testkit.internal.core.flink.process.ProcessPlan;
import dev.udfkit.testkit.internal.core.flink.process.TaskEnvironment;
import org.apache.flink.util.IOUtils;

/**
 * One subtask of a process table function. As after a restart, each of its operators has a new
 * function, opened by Flink's own code.
 */
public final class ProcessInstance extends Instance {
    private final ProcessTarget target;
    private final Origin origin;
    private final Options options;
    private final ProcessPlan plan;

    ProcessInstance(ProcessTarget target, Origin origin, LocalContext context, Options options) {
        super(target, target.newFunction(origin), context);
        this.target = target;
        this.origin = origin;
        this.options = options;
        this.plan = target.newPlan();
    }

    /** The caller ends it with {@link #stop}. */
    public ProcessOperator start(
            boolean onRocksDb, byte[] savepoint, ProcessOperator.Listener listener) {
        Object fresh = target.newFunction(origin);
        return watchdog.open(
                savepoint.length == 0 ? "open" : "the restore",
                () -> {
                    TaskEnvironment environment =
                            new TaskEnvironment(
                                    target.subject().classLoader(),
                                    options.get(Options.JOB_PARAMETERS),
                                    options.get(Options.CACHED_FILES));
                    ProcessOperator operator =
                            new ProcessOperator(plan, target.call(), fresh, environment, listener);
                    try {
                        operator.open(onRocksDb, savepoint);
                    } catch (Exception e) {
                        IOUtils.closeQuietly(operator::close);
                        throw e;
                    }
                    return operator;
                });
    }

    /** How the function closes is judged on the instance's own. */
    public void stop(ProcessOperator operator) {
        watchdog.overhead(
                "close",
                () -> {
                    IOUtils.closeQuietly(operator::close);
                    return operator;
                });
    }
}
