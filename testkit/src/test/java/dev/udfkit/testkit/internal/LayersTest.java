package dev.udfkit.testkit.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each package uses only those before it in the list, so there can be no cycle. */
class LayersTest {
    private static final Path SOURCES = Path.of("src/main/java/dev/udfkit/testkit");

    /** The public package, which has no name here, and the jar check are on top. */
    private static final List<String> LAYERS =
            List.of(
                    "value",
                    "report",
                    "flink",
                    "function",
                    "scenario",
                    "memory",
                    "run",
                    "cost",
                    "probe",
                    "watch",
                    "subtask",
                    "machine",
                    "law",
                    "explore",
                    "example",
                    "cluster",
                    "plan",
                    "check",
                    "upgrade",
                    "sql",
                    "sandbox",
                    "query",
                    "proof",
                    "jar",
                    "page",
                    "adoption",
                    "",
                    "deploy");

    private static final Pattern REFERENCE =
            Pattern.compile("(?<!package )dev\\.udfkit\\.testkit\\.(?:internal\\.)?([a-z]*)");

    @Test
    void noPackageUsesALaterOne() throws IOException {
        List<String> violations = new ArrayList<>();
        try (Stream<Path> files = Files.walk(SOURCES)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path path = SOURCES.relativize(file);
                String layer =
                        path.getNameCount() == 1
                                ? ""
                                : path.getName(path.startsWith("internal") ? 1 : 0).toString();
                assertThat(LAYERS).contains(layer);
                usedFromAbove(layer, Files.readString(file))
                        .forEach(used -> violations.add(path + " uses '" + used + "'"));
            }
        }
        assertThat(violations).isEmpty();
    }

    @Test
    void useFromAboveIsFound() {
        assertThat(
                        usedFromAbove(
                                "run",
                                "import dev.udfkit.testkit.Law; import dev.udfkit.testkit.internal.laws.Merge; import dev.udfkit.testkit.internal.core.value.Bag;"))
                .containsExactly("", "law");
    }

    private static List<String> usedFromAbove(String layer, String source) {
        return REFERENCE
                .matcher(source)
                .results()
                .map(match -> match.group(1))
                .filter(used -> LAYERS.indexOf(used) > LAYERS.indexOf(layer))
                .toList();
    }
}
