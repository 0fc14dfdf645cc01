package dev.udfkit.runner.internal;

import dev.udfkit.testkit.internal.page.Grade;
import dev.udfkit.testkit.internal.page.PageEntry;
import dev.udfkit.testkit.internal.page.Remark;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Gives tasks to one worker after another, and answers for a worker that does not. */
final class WorkerSupervisor implements AutoCloseable {
    private final Request request;
    private final Path requestFile;
    private final Path scratch;
    private @Nullable WorkerProcess fork;

    WorkerSupervisor(Request request, Path requestFile, Path scratch) {
        this.request = request;
        this.requestFile = requestFile;
        this.scratch = scratch;
    }

    PageEntry run(Task task) throws IOException, InterruptedException {
        WorkerProcess worker =
                fork == null ? new WorkerProcess(scratch, requestFile, request.memory) : fork;
        fork = worker;
        long started = System.nanoTime();
        TaskEnd end = worker.run(task, request.timeout);
        PageEntry entry = entryOf(task, worker, end);
        entry.took(Duration.ofNanos(System.nanoTime() - started));
        if (end != TaskEnd.DONE) {
            close();
        }
        // An earlier function may have filled the heap, or left a thread that ends the JVM.
        boolean inDoubt = end == TaskEnd.DIED || end == TaskEnd.OUT_OF_MEMORY;
        return inDoubt && worker.isUsed() ? run(task) : entry;
    }

    @Override
    public void close() {
        if (fork != null) {
            fork.close();
            fork = null;
        }
    }

    private PageEntry entryOf(Task task, WorkerProcess worker, TaskEnd end)
            throws IOException, InterruptedException {
        PageEntry blank = task.blank();
        switch (end) {
            case DIED:
                return blank.add(
                        new Remark(
                                Grade.FAULT,
                                String.format(
                                        "[EndsTheJvm] The JVM that ran it ended with status %d, as a TaskManager would.\n\n%s",
                                        worker.exitStatus(), worker.lastOutput())));
            case TIMED_OUT:
                return blank.add(
                        new Remark(
                                Grade.FAULT,
                                String.format(
                                        "[Timeout] Its check did not end within %d s, and was stopped.\n\nIf it is slow and does not hang, give it more seconds with -Dudfkit.timeout.",
                                        request.timeout.toSeconds())));
            case OUT_OF_MEMORY:
                return worker.entry()
                        .add(
                                new Remark(
                                        Grade.ADVICE,
                                        "The heap was "
                                                + request.memory
                                                + ". If the function needs more, raise -Dudfkit.memory."));
            default:
                return worker.entry();
        }
    }
}
