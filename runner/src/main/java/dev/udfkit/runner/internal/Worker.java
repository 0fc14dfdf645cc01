package dev.udfkit.runner.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.check.Listeners;
import dev.udfkit.testkit.internal.check.Result;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.search.Finding;
import dev.udfkit.testkit.internal.page.Grade;
import dev.udfkit.testkit.internal.page.PageEntry;
import dev.udfkit.testkit.internal.page.Remark;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * The JVM that runs the user's code. For each line on standard input it does the task in one file,
 * writes the entry to another, and prints how that has ended.
 */
final class Worker {
    static final String TASK = "task";
    static final String ENTRY = "entry";

    private Worker() {}

    /** Takes the folder of the two files, and the file of the request. */
    public static void main(String[] arguments) {
        PrintStream out = System.out;
        Parent parent = Parent.watch();
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        try {
            Request.read(Path.of(arguments[1])).exportOptions();
            Map<List<Path>, ClassLoader> loaders = new HashMap<>();
            AtomicReference<TaskEnd> end = new AtomicReference<>(TaskEnd.DONE);
            Listeners.add((result, thrown) -> end.compareAndSet(TaskEnd.DONE, endOf(result)));
            while (true) {
                parent.awaitLine();
                work(Path.of(arguments[0]), loaders);
                out.println(requireNonNull(end.get()).signal());
            }
        } catch (Throwable e) {
            // A function's threads would keep the JVM alive.
            out.print(ExceptionUtils.getStackTrace(e));
            out.flush();
            Runtime.getRuntime().halt(1);
        }
    }

    /** After any other end than DONE, a call still hangs in this JVM or its heap is full. */
    private static TaskEnd endOf(Result result) {
        List<Finding> last =
                result.findings().stream().filter(Finding::endsTheRun).collect(toList());
        if (last.isEmpty()) {
            return TaskEnd.DONE;
        }
        return last.stream()
                        .flatMap(finding -> finding.failure().stream())
                        .anyMatch(FunctionFailure::fillsTheHeap)
                ? TaskEnd.OUT_OF_MEMORY
                : TaskEnd.HUNG;
    }

    private static void work(Path folder, Map<List<Path>, ClassLoader> loaders) throws IOException {
        Task task = SerializationUtils.deserialize(Files.readAllBytes(folder.resolve(TASK)));
        ClassLoader loader = loaders.computeIfAbsent(task.classPath(), UserClassLoader::new);
        Thread.currentThread().setContextClassLoader(loader);
        Files.write(folder.resolve(ENTRY), SerializationUtils.serialize(run(task, loader)));
    }

    /** What the function throws is caught further in, so this is not to be held against it. */
    private static PageEntry run(Task task, ClassLoader loader) {
        try {
            return task.run(loader);
        } catch (IOException | RuntimeException e) {
            return task.blank()
                    .add(new Remark(Grade.INCONCLUSIVE, "udfkit could not finish the check: " + e));
        }
    }
}
