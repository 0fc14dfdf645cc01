package dev.udfkit.testkit.internal.jar;

import dev.udfkit.testkit.internal.core.result.Finding;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds classes in the jar that would do harm on a cluster. */
final class UnwantedClasses {
    private final Jar jar;
    private final Packages ignored;

    UnwantedClasses(Jar jar, Packages ignored) {
        this.jar = jar;
        this.ignored = ignored;
    }

    /** Connectors and formats that the cluster lacks are welcome. */
    Optional<Finding> bundledFlink(ClusterClassLoader cluster) {
        List<String> found = find(name -> Packages.FLINK.contain(name) && cluster.has(name));
        if (found.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                JarCheck.problem(
                        "BundledFlink",
                        "The jar has Flink's own "
                                + describe(found)
                                + ", which would mix with the cluster's.",
                        "Give the project's Flink dependencies, connectors aside, the scope provided, and the testkit the scope test."));
    }

    Optional<Finding> newerThan(int javaVersion) {
        List<String> found = find(name -> jar.classFile(name).javaVersion() > javaVersion);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        int needed =
                found.stream()
                        .mapToInt(name -> jar.classFile(name).javaVersion())
                        .max()
                        .orElseThrow();
        return Optional.of(
                JarCheck.problem(
                        "BytecodeTooNew",
                        String.format(
                                "The cluster runs Java %d, but it takes Java %d to load %s.",
                                javaVersion, needed, describe(found)),
                        "Use a version that is built for Java "
                                + javaVersion
                                + " or, if the cluster is newer, raise maven.compiler.release, or udfkit.javaVersion for the check command."));
    }

    private List<String> find(Predicate<String> unwanted) {
        return jar.classNames().stream()
                .filter(name -> !ignored.contain(name) && unwanted.test(name))
                .collect(Collectors.toList());
    }

    private static String describe(List<String> names) {
        return names.get(0) + (names.size() == 1 ? "" : " and " + (names.size() - 1) + " more");
    }
}
