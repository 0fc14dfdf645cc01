package dev.udfkit.testkit.deploy;

import dev.udfkit.testkit.internal.jar.FunctionReference;
import dev.udfkit.testkit.internal.jar.FunctionScript;
import dev.udfkit.testkit.internal.jar.Jar;
import dev.udfkit.testkit.internal.jar.NamedFunction;
import dev.udfkit.testkit.internal.jar.NotGenerated;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * Writes {@code functions.sql} and {@code functions.md} beside a jar, for the {@code @SqlFunction}
 * classes in it. Both come from the jar's own bytes, so they cannot disagree with it.
 */
public final class DeploymentFiles {
    static final String SCRIPT = "functions.sql";
    static final String REFERENCE = "functions.md";

    private DeploymentFiles() {}

    /** Takes the three arguments of {@link #write}, for builds that can only start a program. */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 3) {
            throw new IllegalArgumentException(
                    "Expected: JAR JAR_LOCATION temporary|catalog|system");
        }
        // Maven passes an empty property as null.
        write(
                Path.of(arguments[0]),
                Objects.toString(arguments[1], ""),
                Objects.toString(arguments[2], ""));
    }

    /**
     * Writes both files. Flink, and whatever else the jar leaves out, must be on the class path.
     *
     * @param jar the packaged jar
     * @param jarLocation the path or URI where the cluster will find it
     * @param functionKind {@code temporary}, {@code catalog} or {@code system}
     */
    public static void write(Path jar, String jarLocation, String functionKind) throws IOException {
        List<NamedFunction> functions;
        try (Jar contents = new Jar(jar, Runtime.version().feature())) {
            NotGenerated.among(contents.usersClasses())
                    .ifPresent(
                            finding -> {
                                throw new IllegalStateException(finding.toString());
                            });
            functions = contents.namedFunctions();
        }
        Files.writeString(
                jar.resolveSibling(SCRIPT),
                FunctionScript.write(functions, functionKind, jarLocation));
        try (URLClassLoader loader =
                new URLClassLoader(
                        new URL[] {jar.toUri().toURL()},
                        Thread.currentThread().getContextClassLoader())) {
            Files.writeString(
                    jar.resolveSibling(REFERENCE), FunctionReference.write(functions, loader));
        }
    }
}
