package dev.udfkit.testkit.deploy;

import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.jar.JarCheck;
import dev.udfkit.testkit.internal.junit.Asserts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.assertj.core.annotation.CheckReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a jar of functions will work on a cluster.
 *
 * <pre>{@code
 * assertThatPackagedJar().isDeployable();
 * }</pre>
 */
@CheckReturnValue
public final class JarAssert {
    private final Path path;
    private final List<String> ignored = new ArrayList<>();
    private int javaVersion = 11;
    private @Nullable Path script;

    private JarAssert(Path path) {
        this.path = path;
    }

    /**
     * Starts a check of the jar and the {@code functions.sql} that this build has packaged. The
     * system properties {@code udfkit.jar} and {@code udfkit.javaVersion} name the jar and the
     * cluster's Java; {@code udfkit-starter} sets them for the tests named {@code *IT}.
     */
    public static JarAssert assertThatPackagedJar() {
        Path jar = Path.of(property("udfkit.jar"));
        return assertThatJar(jar)
                .onJava(Integer.parseInt(property("udfkit.javaVersion")))
                .withScript(jar.resolveSibling(DeploymentFiles.SCRIPT));
    }

    /** Starts a check of any jar, for a cluster on Java 11. */
    public static JarAssert assertThatJar(Path jar) {
        return new JarAssert(jar);
    }

    /** Sets the version of Java that the cluster runs. */
    public JarAssert onJava(int version) {
        javaVersion = version;
        return this;
    }

    /**
     * Registers the functions with a script from {@link DeploymentFiles}. Wherever it expects the
     * jar, it runs against this one.
     */
    public JarAssert withScript(Path script) {
        this.script = script;
        return this;
    }

    /**
     * Takes packages, and those below them, on trust: a library that you have put in the cluster's
     * {@code lib} folder, or a part of one that is never loaded.
     */
    public JarAssert ignoringPackages(String... packages) {
        ignored.addAll(List.of(packages));
        return this;
    }

    /**
     * Fails if the jar needs a class that neither it nor a cluster has, bundles Flink, has bytecode
     * that is too new, or has lost a service file. Then, in a session that cannot see the test
     * class path, registers every {@code @SqlFunction} by script and by module, and prepares every
     * function as a first query would.
     */
    public void isDeployable() {
        if (!Files.isRegularFile(path)) {
            throw new AssertionError(
                    path + " does not exist. Package it first: mvn verify does both.");
        }
        Asserts.require(
                JarCheck.of(
                        path, javaVersion, ignored, script, Set.of(), Options.NONE.callTimeout()));
    }

    private static String property(String name) {
        String value = System.getProperty(name);
        if (value == null) {
            throw new IllegalStateException(
                    "The system property "
                            + name
                            + " is not set. Run this test with mvn verify, in a class named *IT, or use assertThatJar(path).");
        }
        return value;
    }
}
