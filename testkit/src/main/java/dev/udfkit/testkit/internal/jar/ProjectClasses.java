package dev.udfkit.testkit.internal.jar;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Which classes of a jar are the project's. A jar does not say, so these are the ones near a
 * function, unless the tests had them from a library.
 */
final class ProjectClasses {
    /** Prefixes under which the next name is another owner's, as in io.github and uk.co. */
    private static final Pattern SHARED_PREFIX =
            Pattern.compile(
                    "\\w*(\\.(github|gitlab|gitee|bitbucket|codeberg|sourceforge|sf|googlecode"
                            + "|apache|eclipse|ac|co|com|edu|gov|ne|net|or|org))?");

    private static final Pattern RELOCATED =
            Pattern.compile("\\.(shaded?|shadow|relocated|repackaged)\\.");

    private final ClusterClassLoader cluster;
    private final Packages nearFunctions;
    private final Set<Path> ownJars = new HashSet<>();
    private final Map<String, Optional<Path>> librariesByPackage = new HashMap<>();

    ProjectClasses(Jar jar, ClusterClassLoader cluster, List<String> functions) {
        this.cluster = cluster;
        List<String> own =
                functions.stream()
                        .filter(function -> !Packages.FLINK.contain(function))
                        .collect(Collectors.toList());
        nearFunctions =
                new Packages(own.stream().map(ProjectClasses::project).collect(Collectors.toSet()));
        ownJars.add(jar.path());
        own.forEach(function -> ownJars.addAll(cluster.testJarsWith(function)));
    }

    boolean contains(String className) {
        return nearFunctions.contain(className)
                && !RELOCATED.matcher(className).find()
                && libraryOf(className).isEmpty();
    }

    /** Returns the library that the tests had the class's package from. */
    Optional<Path> libraryOf(String className) {
        return librariesByPackage.computeIfAbsent(
                Packages.of(className),
                unused ->
                        cluster.testJarsWith(className).stream()
                                .filter(jar -> !ownJars.contains(jar))
                                .findFirst());
    }

    private static String project(String function) {
        String parent = Packages.of(Packages.of(function));
        return SHARED_PREFIX.matcher(parent).matches() ? Packages.of(function) : parent;
    }
}
