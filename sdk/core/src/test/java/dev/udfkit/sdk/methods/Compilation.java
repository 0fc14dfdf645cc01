package dev.udfkit.sdk.methods;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** One run of javac on classes of the package {@code acme}, with the processor and every lint. */
record Compilation(Path output, List<Message> messages) {
    private static final String HEADER =
            "package acme; import dev.udfkit.sdk.*; import dev.udfkit.sdk.methods.*; import java.math.*; import java.time.*;"
                    + " import java.util.*; import java.util.concurrent.*; import java.util.stream.*; import org.jspecify.annotations.Nullable;"
                    + " import org.apache.flink.table.annotation.*; import org.apache.flink.table.functions.*; import org.apache.flink.types.Row; ";

    record Message(String file, long line, boolean isError, String text) {}

    /** Compiles sources, given by the names of their classes. */
    static Compilation of(Path folder, Map<String, String> sources, String... options) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files =
                javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8)) {
            Path output = Files.createDirectories(folder.resolve("classes"));
            List<Path> paths = new ArrayList<>();
            for (Map.Entry<String, String> source : sources.entrySet()) {
                paths.add(
                        Files.writeString(
                                folder.resolve(source.getKey() + ".java"),
                                HEADER + source.getValue()));
            }
            String classPath = System.getProperty("java.class.path");
            List<String> arguments =
                    new ArrayList<>(
                            List.of(
                                    "-d",
                                    output.toString(),
                                    "-cp",
                                    classPath,
                                    "--processor-path",
                                    classPath));
            arguments.addAll(
                    List.of(
                            "-Xlint:all,-processing,-serial,-classfile,-path",
                            "-Xmaxerrs",
                            "9999"));
            arguments.addAll(List.of(options));
            javac.getTask(
                            null,
                            files,
                            diagnostics,
                            arguments,
                            null,
                            files.getJavaFileObjectsFromPaths(paths))
                    .call();
            return new Compilation(
                    output,
                    diagnostics.getDiagnostics().stream().map(Compilation::message).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Message message(Diagnostic<? extends JavaFileObject> diagnostic) {
        JavaFileObject source = diagnostic.getSource();
        return new Message(
                source == null ? "" : source.getName().replaceAll(".*[/\\\\]|\\.java$", ""),
                diagnostic.getLineNumber(),
                diagnostic.getKind() == Diagnostic.Kind.ERROR,
                diagnostic.getMessage(Locale.ROOT));
    }

    URLClassLoader load() throws IOException {
        return new URLClassLoader(
                new URL[] {output.toUri().toURL()}, Compilation.class.getClassLoader());
    }
}
