package dev.udfkit.processor;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles sources in this JVM. The checker starts by itself, from the class path. */
public final class Javac {
    public static final String CLASS_PATH = System.getProperty("java.class.path");
    public static final String FLINK = System.getProperty("flink.version");

    private static final Pattern FINDING = Pattern.compile("^\\[(\\w+)]");

    /** One diagnostic. Its name is that of a finding, or javac's code for its own. */
    public record Message(String file, long line, Diagnostic.Kind kind, String name, String text) {
        public boolean isFinding() {
            return !name.startsWith("compiler.");
        }

        public boolean isError() {
            return kind == Diagnostic.Kind.ERROR;
        }
    }

    private Javac() {}

    /** Compiles sources, given by the names of their files without {@code .java}. */
    public static List<Message> compile(
            Map<String, String> sources, Path output, String... options) {
        return compile(sources, output, null, true, options);
    }

    /** The same as before JDK 14, where no plugin starts by itself. */
    static List<Message> compileWithoutPlugin(
            Map<String, String> sources, Path output, Processor processor, String... options) {
        return compile(sources, output, processor, false, options);
    }

    /** The same with a processor that the caller has loaded. */
    static List<Message> compile(
            Map<String, String> sources, Path output, Processor processor, String... options) {
        return compile(sources, output, processor, true, options);
    }

    private static List<Message> compile(
            Map<String, String> sources,
            Path output,
            Processor processor,
            boolean plugin,
            String... options) {
        List<String> arguments =
                new ArrayList<>(
                        List.of(
                                "-g",
                                "-Xmaxerrs",
                                "100000",
                                "-Xmaxwarns",
                                "100000",
                                "-d",
                                output.toString(),
                                "-cp",
                                CLASS_PATH + File.pathSeparator + output));
        arguments.addAll(List.of(options));
        List<JavaFileObject> files = new ArrayList<>();
        sources.forEach((name, text) -> files.add(new Source(name, text)));
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager manager =
                compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8)) {
            JavaCompiler.CompilationTask task =
                    compiler.getTask(
                            null,
                            plugin ? manager : withoutServices(manager),
                            diagnostics,
                            arguments,
                            null,
                            files);
            if (processor != null) {
                task.setProcessors(List.of(processor));
            }
            task.call();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return diagnostics.getDiagnostics().stream()
                .filter(
                        diagnostic ->
                                !diagnostic
                                        .getCode()
                                        .matches(
                                                "compiler\\.note\\.(deprecated|unchecked|removal|compressed).*"))
                .map(Javac::message)
                .toList();
    }

    private static JavaFileManager withoutServices(JavaFileManager manager) {
        return new ForwardingJavaFileManager<>(manager) {
            @Override
            public ClassLoader getClassLoader(Location location) {
                return new URLClassLoader(new URL[0], ClassLoader.getPlatformClassLoader());
            }
        };
    }

    private static Message message(Diagnostic<? extends JavaFileObject> diagnostic) {
        String text = diagnostic.getMessage(Locale.ROOT);
        Matcher finding = FINDING.matcher(text);
        String file =
                diagnostic.getSource() == null
                        ? ""
                        : diagnostic.getSource().getName().replaceAll("^/|\\.java$", "");
        return new Message(
                file,
                diagnostic.getLineNumber(),
                diagnostic.getKind(),
                finding.find() ? finding.group(1) : diagnostic.getCode(),
                text);
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String text;

        Source(String name, String text) {
            super(URI.create("source:///" + name + ".java"), Kind.SOURCE);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }
}
