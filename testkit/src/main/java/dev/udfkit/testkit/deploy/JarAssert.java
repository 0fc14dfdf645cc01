package dev.udfkit.testkit.deploy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
        List<String> problems;
        try (Jar jar = new Jar(path, javaVersion)) {
            problems = problemsOf(jar);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot check " + path + ": " + e, e);
        }
        if (!problems.isEmpty()) {
            problems.add(0, path.getFileName() + " would fail on a cluster.");
            throw new AssertionError(String.join(System.lineSeparator().repeat(2), problems));
        }
    }

    private List<String> problemsOf(Jar jar) throws IOException {
        Packages trusted = new Packages(ignored);
        ClusterClassLoader cluster =
                new ClusterClassLoader(Thread.currentThread().getContextClassLoader(), trusted);
        UnwantedClasses unwanted = new UnwantedClasses(jar, trusted);
        List<String> problems = new ArrayList<>();
        unwanted.bundledFlink(cluster).ifPresent(problems::add);
        unwanted.newerThan(javaVersion).ifPresent(problems::add);
        // Each stage would report the faults of the one before it again, less clearly.
        if (!problems.isEmpty()) {
            return problems;
        }
        List<String> functions = jar.functionClasses();
        if (functions.isEmpty()) {
            problems.add(
                    "[NoFunction] No class in it extends a Flink function. Is it the right jar?");
        }
        OwnCode own = new OwnCode(jar, cluster, functions);
        problems.addAll(MissingClasses.in(jar, cluster, functions, own));
        if (problems.isEmpty()) {
            problems.addAll(new LostServices(jar, cluster, own, trusted).neededBy(functions));
        }
        if (problems.isEmpty()) {
            Registration registration = new Registration(jar, cluster);
            if (script == null) {
                registration.byClassName();
            } else {
                registration.byScript(script.getFileName().toString(), Files.readString(script));
            }
            if (registration.problems().isEmpty()) {
                registration.byModules();
            }
            registration.withoutNames(CallableFunctions.among(functions, jar, trusted));
            problems.addAll(registration.problems());
        }
        return problems;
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
