package dev.udfkit.runner.internal;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Gives tasks to one worker after another, and answers for a worker that does not. */
final class WorkerSupervisor implements AutoCloseable {
    private final Request request;
    private final Path requestFile;
    private final Path scratch;
    private final String classPath;
    private @Nullable WorkerProcess fork;

    /** The class path is that of the runner, on the Flink that the workers need. */
    WorkerSupervisor(Request request, Path requestFile, Path scratch, String classPath) {
        this.classPath = classPath;
        this.request = request;
        this.requestFile = requestFile;
        this.scratch = scratch;
    }

    Result run(Task task) throws IOException, InterruptedException {
        WorkerProcess worker =
                fork == null
                        ? new WorkerProcess(scratch, requestFile, request.memory, classPath)
                        : fork;
        fork = worker;
        long started = System.nanoTime();
        TaskEnd end = worker.run(task, request.timeout);
        Result result = resultOf(task, worker, end);
        result.took(Duration.ofNanos(System.nanoTime() - started));
        if (end != TaskEnd.DONE) {
            close();
        }
        // An earlier function may have filled the heap, or left a thread that ends the JVM.
        boolean inDoubt = end == TaskEnd.DIED || end == TaskEnd.OUT_OF_MEMORY;
        return inDoubt && worker.isUsed() ? run(task) : result;
    }

    @Override
    public void close() {
        if (fork != null) {
            fork.close();
            fork = null;
        }
    }

    private Result resultOf(Task task, WorkerProcess worker, TaskEnd end)
            throws IOException, InterruptedException {
        switch (end) {
            case DIED:
                return task.blank()
                        .add(
                                new Finding(
                                                "EndsTheJvm",
                                                "The JVM that ran it ended with status "
                                                        + worker.exitStatus()
                                                        + ", as a TaskManager would.")
                                        .ranked(Grade.CRASH)
                                        .note(worker.lastOutput()));
            case TIMED_OUT:
                // A call that hangs is reported long before, so this says nothing against the
                // function.
                return task.blank()
                        .add(
                                new Finding(
                                                "Timeout",
                                                "Its check did not end within "
                                                        + request.timeout.toSeconds()
                                                        + " s, and was stopped.")
                                        .note("Give it more seconds with -Dudfkit.timeout."));
            case OUT_OF_MEMORY:
                return worker.result()
                        .add(
                                new Finding(
                                                "",
                                                "The heap was "
                                                        + request.memory
                                                        + ". If the function needs more, raise -Dudfkit.memory.")
                                        .ranked(Grade.ADVICE));
            default:
                return worker.result();
        }
    }
}
