package dev.udfkit.testkit.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** Finds source files in folders and in jars of sources. */
public final class SourceFiles {
    private final List<Path> roots;

    public SourceFiles(List<Path> roots) {
        this.roots = roots;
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
