package dev.udfkit.sdk.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/** A user's build: the real compiler with the processor, and a jar that no class path has. */
final class Build {
    /** The sdk's annotation, to compile into the package that shading would move it to. */
    static final String MOVED_ANNOTATION =
            "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) public @interface SqlFunction { String name(); }";

    private static final Pattern CLASS = Pattern.compile("(?:class|interface|enum) (\\w+)");
    private static final String IMPORTS =
            """
            import dev.udfkit.sdk.*;
            import org.apache.flink.table.annotation.*;
            import org.apache.flink.table.functions.*;
            """;

    private final Path folder;
    private final Path classes;

    Build(Path folder) throws IOException {
        this.folder = folder;
        classes = Files.createDirectories(folder.resolve("classes"));
    }

    static String upperCase(String className, String sqlName) {
        return """
               @SqlFunction(name = "%s")
               public class %s extends ScalarFunction {
                   public String eval(String text) { return text.toUpperCase(java.util.Locale.ROOT); }
               }
               """
                .formatted(sqlName, className);
    }

    /** Compiles classes of the package {@code com.acme.udf}, over those that are already there. */
    Build compile(String... sources) throws IOException {
        return compileIn("com.acme.udf", 11, sources);
    }

    Build compileIn(String packageName, int release, String... sources) throws IOException {
        assertThat(javac(packageName, release, sources)).isEmpty();
        return this;
    }

    /** Returns what the compiler prints. */
    String findingsOf(String... sources) throws IOException {
        return javac("com.acme.udf", 11, sources);
    }

    private String javac(String packageName, int release, String... sources) throws IOException {
        List<String> arguments =
                new ArrayList<>(
                        List.of(
                                "-g",
                                "-encoding",
                                "UTF-8",
                                "-Xmaxerrs",
                                "999",
                                "-Xmaxwarns",
                                "999"));
        arguments.addAll(List.of("--release", Integer.toString(release), "-d", classes.toString()));
        arguments.addAll(
                List.of(
                        "-cp",
                        classes + File.pathSeparator + System.getProperty("java.class.path")));
        arguments.addAll(List.of("--processor-path", System.getProperty("java.class.path")));
        for (String source : sources) {
            Matcher name = CLASS.matcher(source);
            assertThat(name.find()).isTrue();
            Path file = folder.resolve(name.group(1) + ".java");
            arguments.add(
                    Files.writeString(file, "package " + packageName + ";\n" + IMPORTS + source)
                            .toString());
        }
        return run("javac", arguments);
    }

    /** Adds a module, with the sdk that it needs. */
    Build module(String name) throws IOException {
        String factory = "Module_" + name;
        compile(
                """
                public class %1$s extends SqlFunctionModuleFactory {
                    public %1$s() { super("%2$s"); }
                }
                """
                        .formatted(factory, name));
        write(
                "META-INF/services/org.apache.flink.table.factories.Factory",
                "com.acme.udf." + factory);
        for (String suffix : List.of("", "Finder", "Module", "ModuleFactory")) {
            bundle("dev.udfkit.sdk.SqlFunction" + suffix);
        }
        return bundle("dev.udfkit.sdk.OnError").bundle("dev.udfkit.sdk.internal.GeneratedFrom");
    }

    /** Copies a class from the test class path, as shading would. */
    Build bundle(String className) throws IOException {
        String name = className.replace('.', '/') + ".class";
        try (InputStream bytes = Build.class.getClassLoader().getResourceAsStream(name)) {
            Files.copy(bytes, file(name));
        }
        return this;
    }

    Build write(String name, String text) throws IOException {
        Files.writeString(file(name), text);
        return this;
    }

    Build delete(String name) throws IOException {
        Files.delete(file(name));
        return this;
    }

    Path file(String name) throws IOException {
        Path file = classes.resolve(name);
        Files.createDirectories(file.getParent());
        return file;
    }

    Path jar() {
        return jar("functions.jar");
    }

    Path jar(String name, String... options) {
        Path jar = folder.resolve(name);
        List<String> arguments = new ArrayList<>(List.of("--create", "--file", jar.toString()));
        arguments.addAll(List.of(options));
        arguments.addAll(List.of("-C", classes.toString(), "."));
        assertThat(run("jar", arguments)).isEmpty();
        return jar;
    }

    private static String run(String tool, List<String> arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);
        ToolProvider.findFirst(tool)
                .orElseThrow()
                .run(writer, writer, arguments.toArray(String[]::new));
        return output.toString();
    }
}
