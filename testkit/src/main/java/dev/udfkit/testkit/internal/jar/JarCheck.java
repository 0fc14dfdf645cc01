package dev.udfkit.testkit.internal.jar;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what would keep a jar's functions from running on a cluster. */
public final class JarCheck {
    private final Jar jar;
    private final List<String> functions;
    private final Packages trusted;
    private final ClusterClassLoader cluster;

    /**
     * The thread's context class loader must have Flink, and may have the project's libraries.
     *
     * @param trusted packages that the cluster has besides Flink's, or that are never loaded
     */
    public JarCheck(Jar jar, List<String> functions, Collection<String> trusted) {
        this.jar = jar;
        this.functions = functions;
        this.trusted = new Packages(trusted);
        cluster =
                new ClusterClassLoader(
                        Thread.currentThread().getContextClassLoader(), this.trusted);
    }

    /**
     * Each problem opens with its name in brackets.
     *
     * @param script registers the named functions, if there is one
     * @param leftAlone functions of which no instance may be made
     */
    public List<String> problems(@Nullable Path script, Set<String> leftAlone) throws IOException {
        UnwantedClasses unwanted = new UnwantedClasses(jar, trusted);
        List<String> problems = new ArrayList<>();
        unwanted.bundledFlink(cluster).ifPresent(problems::add);
        unwanted.newerThan(jar.javaVersion()).ifPresent(problems::add);
        // Each stage would report the faults of the one before it again, less clearly.
        if (!problems.isEmpty()) {
            return problems;
        }
        if (functions.isEmpty()) {
            problems.add(
                    "[NoFunction] No class in it extends a Flink function. Is it the right jar?");
        }
        ProjectClasses own = new ProjectClasses(jar, cluster, functions);
        problems.addAll(MissingClasses.in(jar, cluster, functions, own));
        if (problems.isEmpty()) {
            problems.addAll(new LostServices(jar, cluster, own, trusted).neededBy(functions));
        }
        return problems.isEmpty() ? register(script, leftAlone) : problems;
    }

    private List<String> register(@Nullable Path script, Set<String> leftAlone) throws IOException {
        Registration registration = new Registration(jar, cluster, leftAlone);
        if (script == null) {
            registration.byClassName();
        } else {
            registration.byScript(script.getFileName().toString(), Files.readString(script));
        }
        if (registration.problems().isEmpty()) {
            registration.byModules();
        }
        List<String> callable = new ArrayList<>(CallableFunctions.among(functions, jar, trusted));
        callable.removeAll(leftAlone);
        registration.withoutNames(callable);
        return registration.problems();
    }
}
