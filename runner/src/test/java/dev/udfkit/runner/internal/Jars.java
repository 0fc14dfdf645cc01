package dev.udfkit.runner.internal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Builds the folders of sources under the test resources, without the kit's checker. */
final class Jars {
    static final Path SOURCES = Path.of("src/test/resources").toAbsolutePath();

    private Jars() {}

    static Path classes(String name, Path folder, Path... libraries) throws IOException {
        return compile(SOURCES.resolve(name), folder.resolve(name), libraries);
    }

    static Path compile(Path sources, Path classes, Path... libraries) throws IOException {
        String classPath =
                Stream.concat(
                                Stream.of(libraries).map(Path::toString),
                                Stream.of(System.getProperty("java.class.path")))
                        .collect(joining(File.pathSeparator));
        List<String> arguments =
                new ArrayList<>(
                        List.of(
                                "-g",
                                "-Xplugin:udfkit off",
                                "-proc:none",
                                "-cp",
                                classPath,
                                "-d",
                                classes.toString()));
        try (Stream<Path> files = Files.walk(sources)) {
            files.filter(Files::isRegularFile).map(Path::toString).forEach(arguments::add);
        }
        run("javac", arguments.toArray(String[]::new));
        return classes;
    }

    static Path build(String name, Path folder, Path... libraries) throws IOException {
        return pack(classes(name, folder, libraries));
    }

    static Path pack(Path classes) {
        run("jar", "--create", "--file", classes + ".jar", "-C", classes.toString(), ".");
        return Path.of(classes + ".jar");
    }

    private static void run(String tool, String... arguments) {
        assertThat(
                        ToolProvider.findFirst(tool)
                                .orElseThrow()
                                .run(System.out, System.err, arguments))
                .isZero();
    }
}
