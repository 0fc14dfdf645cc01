package dev.udfkit.runner.internal;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * The JVM that runs the user's code. For each line on standard input it does the task in one file,
 * writes the result to another, and prints how that has ended.
 */
final class Worker {
    static final String TASK = "task";
    static final String RESULT = "result";

    private Worker() {}

    /** Takes the folder of the two files, and the file of the request. */
    public static void main(String[] arguments) {
        PrintStream out = System.out;
        Parent parent = Parent.watch();
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        try {
            Request.read(Path.of(arguments[1])).exportOptions();
            Map<List<Path>, ClassLoader> loaders = new HashMap<>();
            while (true) {
                parent.awaitLine();
                out.println(endOf(work(Path.of(arguments[0]), loaders)).signal());
            }
        } catch (Throwable e) {
            // A function's threads would keep the JVM alive.
            out.print(ExceptionUtils.getStackTrace(e));
            out.flush();
            Runtime.getRuntime().halt(1);
        }
    }

    private static TaskEnd endOf(Result result) throws IOException {
        List<Finding> last =
                result.findings().stream().filter(Finding::endsTheRun).collect(toList());
        if (!last.isEmpty()) {
            return last.stream().anyMatch(Finding::fillsTheHeap)
                    ? TaskEnd.OUT_OF_MEMORY
                    : TaskEnd.HUNG;
        }
        try (Stream<Path> files = Files.list(Path.of(""))) {
            return files.findAny().isPresent() ? TaskEnd.LEFT_FILES : TaskEnd.DONE;
        }
    }

    private static Result work(Path folder, Map<List<Path>, ClassLoader> loaders)
            throws IOException {
        Task task = SerializationUtils.deserialize(Files.readAllBytes(folder.resolve(TASK)));
        Function<List<Path>, ClassLoader> loader =
                classPath -> loaders.computeIfAbsent(classPath, UserClassLoader::new);
        Thread.currentThread().setContextClassLoader(loader.apply(task.classPath()));
        Result result = run(task, loader);
        Files.write(folder.resolve(RESULT), SerializationUtils.serialize(result));
        return result;
    }

    /** What the function throws is caught further in, so this is not to be held against it. */
    private static Result run(Task task, Function<List<Path>, ClassLoader> loader) {
        try {
            return task.run(loader);
        } catch (IOException | RuntimeException e) {
            return task.blank().add(new Finding("", "udfkit could not finish the check: " + e));
        }
    }
}
