package dev.udfkit.runner.internal;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Some compiled code to check: a jar that was handed in, or one module of a project. */
final class Code implements Serializable {
    final String name;
    private final String classes;
    private final String jar;
    private final List<String> libraries;
    private final List<String> sources;

    /** Reads the keys that start with the prefix. */
    Code(Properties request, String prefix) {
        name = request.getProperty(prefix + "name");
        classes = request.getProperty(prefix + "classes");
        jar = request.getProperty(prefix + "jar", "");
        libraries = split(request.getProperty(prefix + "libraries", ""));
        sources = split(request.getProperty(prefix + "sources", ""));
    }

    /** A folder or a jar. */
    Path classes() {
        return Path.of(classes);
    }

    /** What would go to a cluster, if that has been built. */
    Optional<Path> jar() {
        return Optional.of(jar).filter(path -> !path.isEmpty()).map(Path::of);
    }

    List<Path> libraries() {
        return paths(libraries);
    }

    List<Path> classPath() {
        return Stream.concat(Stream.of(classes()), libraries().stream()).collect(toList());
    }

    /** The same as it goes to a cluster, where shading may have moved classes. */
    List<Path> shippedClassPath() {
        return Stream.concat(Stream.of(jar().orElse(classes())), libraries().stream())
                .collect(toList());
    }

    List<Path> sources() {
        return paths(sources);
    }

    static List<String> split(String paths) {
        return List.of(StringUtils.split(paths, File.pathSeparatorChar));
    }

    static List<Path> paths(List<String> names) {
        return names.stream().map(Path::of).collect(toList());
    }
}
