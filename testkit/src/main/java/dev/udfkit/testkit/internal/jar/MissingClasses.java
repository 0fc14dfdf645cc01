package dev.udfkit.testkit.internal.jar;

import dev.udfkit.testkit.internal.core.result.Finding;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.flink.table.factories.Factory;

/**
 * Follows references from the functions to classes that neither the jar nor the cluster has.
 *
 * <p>Whatever the project's own code names must be there. Libraries also name optional
 * dependencies, so there a class counts only if the project's tests had it.
 */
public final class MissingClasses {
    public static final String NAME = "MissingClass";

    /** What Flink's test utilities bring, whether or not the project asked for it. */
    private static final Pattern TEST_UTILITIES =
            Pattern.compile(
                    "(annotations|apiguardian|asm|assertj|audience|byte-buddy|checker-qual|curator"
                            + "|docker-java|duct-tape|error_prone|failureaccess|guava|hamcrest|icu4j|j2objc"
                            + "|jackson-annotations|jmustache|jna|jspecify|junit|metrics-core|netty|opentest4j"
                            + "|rgxgen|RoaringBitmap|testcontainers|zookeeper)[-_].*");

    private final Jar jar;
    private final ClusterClassLoader cluster;
    private final ProjectClasses own;
    private final Set<String> seen = new HashSet<>();
    private final Deque<String> pending = new ArrayDeque<>();

    /** One problem for each jar or package, since one fix serves all of its classes. */
    private final Map<String, Finding> problems = new TreeMap<>();

    private MissingClasses(Jar jar, ClusterClassLoader cluster, ProjectClasses own) {
        this.jar = jar;
        this.cluster = cluster;
        this.own = own;
    }

    static Collection<Finding> in(
            Jar jar, ClusterClassLoader cluster, List<String> functions, ProjectClasses own) {
        MissingClasses search = new MissingClasses(jar, cluster, own);
        functions.forEach(function -> search.require("The jar", function));
        for (String factory : jar.providers(Factory.class.getName())) {
            search.require(Jar.SERVICES + Factory.class.getName(), factory);
        }
        while (!search.pending.isEmpty()) {
            search.follow(search.pending.remove());
        }
        return new ArrayList<>(search.problems.values());
    }

    private void follow(String user) {
        boolean isOwn = own.contains(user);
        for (String needed : jar.usesOf(user).classes) {
            if (isOwn) {
                require(user, needed);
            } else if (!reach(needed) && isProjectDependency(needed)) {
                report(user, needed);
            }
        }
    }

    /** No class loads without its supertypes, so those are never optional. */
    private void require(String user, String needed) {
        if (!reach(needed)) {
            report(user, needed);
        } else if (jar.classNames().contains(needed)) {
            jar.classFile(needed).supertypes().forEach(supertype -> require(needed, supertype));
        }
    }

    private boolean reach(String name) {
        if (!jar.classNames().contains(name)) {
            return cluster.has(name);
        }
        if (seen.add(name)) {
            pending.add(name);
        }
        return true;
    }

    private boolean isProjectDependency(String name) {
        return cluster.testJarWith(name)
                .filter(TEST_UTILITIES.asMatchPredicate().negate())
                .isPresent();
    }

    private void report(String user, String needed) {
        Optional<String> library = cluster.testJarWith(needed);
        String fix =
                library.map(
                                name ->
                                        "The tests got it from "
                                                + name
                                                + ". Declare that dependency with the scope compile.")
                        .orElse("Put it in the jar, or stop naming it.");
        problems.putIfAbsent(
                library.orElse(Packages.of(needed)),
                JarCheck.problem(
                        NAME,
                        user + " needs " + needed + ", which neither the jar nor a cluster has.",
                        fix));
    }
}
