package dev.udfkit.testkit.internal.jar;

import dev.udfkit.testkit.internal.code.OwnCode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The user's own classes in a jar, less those that the tests had from a library. */
final class ProjectClasses {
    private final ClusterClassLoader cluster;
    private final OwnCode ownCode;
    private final Set<Path> ownJars = new HashSet<>();
    private final Map<String, Optional<Path>> librariesByPackage = new HashMap<>();

    ProjectClasses(Jar jar, ClusterClassLoader cluster, List<String> functions) {
        this.cluster = cluster;
        List<String> own =
                functions.stream()
                        .filter(function -> !Packages.FLINK.contain(function))
                        .collect(Collectors.toList());
        ownCode = new OwnCode(own);
        ownJars.add(jar.path());
        own.forEach(function -> ownJars.addAll(cluster.testJarsWith(function)));
    }

    boolean contains(String className) {
        return ownCode.contains(className) && libraryOf(className).isEmpty();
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
}
