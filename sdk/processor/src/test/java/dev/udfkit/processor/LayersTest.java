package dev.udfkit.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final List<String> LOWEST_FIRST =
            List.of(
                    "model",
                    "report",
                    "types",
                    "checks",
                    "named",
                    "methods",
                    "generator",
                    "bodies",
                    "internal",
                    "processor");
    private static final Pattern IMPORT =
            Pattern.compile("import (?:static )?dev\\.udfkit[a-z.]*\\.([a-z]+)\\.[A-Z]");

    @Test
    void aPackageImportsOnlyThoseBelowIt() throws Exception {
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                int layer = LOWEST_FIRST.indexOf(file.getParent().getFileName().toString());

                assertThat(IMPORT.matcher(Files.readString(file)).results().map(m -> m.group(1)))
                        .as("imports of %s", file)
                        .isSubsetOf(LOWEST_FIRST.subList(0, layer + 1));
            }
        }
    }
}
