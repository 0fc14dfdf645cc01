package dev.udfkit.testkit.internal.jar;

import java.util.Collection;
import java.util.Set;

/** Some packages, with everything below them. */
final class Packages {
    static final Packages FLINK = new Packages(Set.of("org.apache.flink"));

    private final Set<String> names;

    Packages(Collection<String> names) {
        this.names = Set.copyOf(names);
    }

    boolean contain(String className) {
        return names.stream()
                .anyMatch(
                        name ->
                                name.isEmpty()
                                        ? of(className).isEmpty()
                                        : className.startsWith(name + "."));
    }

    /** Returns the package that holds a class or another package. */
    static String of(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }
}
