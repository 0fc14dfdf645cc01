package dev.udfkit.archetype;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The JDKs of this machine: the one that runs the tests, and those installed beside it. */
final class Jdks {
    private static final Path CURRENT = Path.of(System.getProperty("java.home"));

    private Jdks() {}

    /** Returns the home of a JDK, or skips the test. */
    static Path home(int version) throws IOException {
        if (Runtime.version().feature() == version) {
            return CURRENT;
        }
        try (Stream<Path> siblings = Files.list(CURRENT.getParent())) {
            for (Path home : siblings.sorted().toList()) {
                Path release = home.resolve("release");
                if (Files.exists(home.resolve("bin/javac"))
                        && Files.exists(release)
                        && Files.readString(release).contains("JAVA_VERSION=\"" + version)) {
                    return home;
                }
            }
        }
        return abort("JDK " + version + " is not installed beside " + CURRENT);
    }
}
