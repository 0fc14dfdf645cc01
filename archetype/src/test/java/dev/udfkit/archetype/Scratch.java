package dev.udfkit.archetype;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * Folders that last as long as the JVM, so that test classes can share a build. They are outside
 * the checkout, where Maven would find the kit's own JVM flags.
 */
final class Scratch {
    private static final Path ROOT = createRoot();

    private Scratch() {}

    static Path folder() throws IOException {
        return Files.createTempDirectory(ROOT, "");
    }

    private static Path createRoot() {
        try {
            Path root = Files.createTempDirectory("udfkit").toRealPath();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(root)));
            return root;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Does not follow links, which lead into the real local repository. */
    static void delete(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
