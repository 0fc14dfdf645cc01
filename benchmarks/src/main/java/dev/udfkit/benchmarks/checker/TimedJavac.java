package dev.udfkit.benchmarks.checker;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Runs javac and prints its messages, then the CPU milliseconds of the whole process. The arguments
 * are a {@link Caller}, a file that lists the sources, and javac's options.
 */
public final class TimedJavac {
    /** The ways to call javac. They differ in what it records while parsing. */
    enum Caller {
        /** Through {@code javax.tools} with a listener for diagnostics, as Maven does. */
        MAVEN,
        COMMAND_LINE
    }

    private TimedJavac() {}

    public static void main(String[] arguments) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        List<String> sources = Files.readAllLines(Path.of(arguments[1]));
        List<String> options = new ArrayList<>(List.of(arguments).subList(2, arguments.length));
        if (Caller.valueOf(arguments[0]) == Caller.MAVEN) {
            DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
            StandardJavaFileManager files = javac.getStandardFileManager(messages, null, null);
            javac.getTask(
                            null,
                            files,
                            messages,
                            options,
                            null,
                            files.getJavaFileObjectsFromStrings(sources))
                    .call();
            messages.getDiagnostics().forEach(System.out::println);
        } else {
            options.addAll(sources);
            javac.run(null, null, null, options.toArray(String[]::new));
        }
        System.out.println(
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis());
    }
}
