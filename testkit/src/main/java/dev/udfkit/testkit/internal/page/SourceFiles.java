package dev.udfkit.testkit.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.result.Place;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** Finds source files in folders and in jars of sources. */
public final class SourceFiles {
    private static final int LONGEST_LINE = 200;

    /** Those of the project whose tests are running. */
    public static final SourceFiles OF_THIS_PROJECT =
            new SourceFiles(
                    Stream.of("java", "kotlin", "scala")
                            .map(language -> Path.of("src", "main", language))
                            .collect(toList()));

    private final List<Path> roots;

    public SourceFiles(List<Path> roots) {
        this.roots = roots;
    }

    /** A paragraph that names the line, with its text if that is at hand. */
    public String describe(Place place) {
        return place.asParagraph()
                + linesOf(place.file).stream()
                        .skip(Math.max(0, place.line - 1))
                        .findFirst()
                        .filter(text -> place.line > 0)
                        .map(text -> ": " + StringUtils.abbreviate(text.strip(), LONGEST_LINE))
                        .orElse("");
    }

    /** Its path from the root of its repository, as far as that is known. */
    String pathOf(Place place) {
        for (Path root : linesOf(place.file).isEmpty() ? List.<Path>of() : roots) {
            Path file = root.toAbsolutePath().resolve(place.file).normalize();
            if (Files.isRegularFile(file)) {
                Path top =
                        Stream.iterate(file, Objects::nonNull, Path::getParent)
                                .filter(folder -> Files.exists(folder.resolve(".git")))
                                .findFirst()
                                .orElse(Path.of("").toAbsolutePath());
                return file.startsWith(top)
                        ? FilenameUtils.separatorsToUnix(top.relativize(file).toString())
                        : place.file;
            }
        }
        return place.file;
    }

    /** The lines of a file such as {@code com/acme/Median.java}, or none if it is not at hand. */
    List<String> linesOf(String file) {
        for (Path root : roots) {
            try {
                List<String> lines =
                        Files.isRegularFile(root) ? inJar(root, file) : under(root, file);
                if (!lines.isEmpty()) {
                    return lines;
                }
            } catch (IOException | InvalidPathException unreadable) {
                // The page then gives the numbers of the lines.
            }
        }
        return List.of();
    }

    private static List<String> inJar(Path jar, String file) throws IOException {
        try (FileSystem contents = FileSystems.newFileSystem(jar, (ClassLoader) null)) {
            return under(contents.getPath("/"), file);
        }
    }

    /** A class file may name any file as its source, so only those below the root are read. */
    private static List<String> under(Path root, String file) throws IOException {
        Path folder = root.toAbsolutePath().normalize();
        Path path = folder.resolve(file).normalize();
        return path.startsWith(folder) && Files.isRegularFile(path)
                ? new String(Files.readAllBytes(path), UTF_8).lines().collect(toList())
                : List.of();
    }
}
