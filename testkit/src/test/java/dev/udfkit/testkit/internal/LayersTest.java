package dev.udfkit.testkit.internal;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the sources to the picture in docs/architecture.md. */
class LayersTest {
    private static final Path SOURCES = Path.of("src/main/java/dev/udfkit/testkit/internal");
    private static final Path RUNNER = Path.of("../runner/src/main/java");

    private static final Map<String, Set<String>> AREAS =
            Map.ofEntries(
                    entry("code", Set.of()),
                    entry("core", Set.of("code")),
                    entry("inputs", Set.of("code", "core")),
                    entry("laws", Set.of("code", "core")),
                    entry("cluster", Set.of("core", "laws")),
                    entry("check", Set.of("code", "core", "inputs", "laws", "cluster")),
                    entry("sql", Set.of("core", "cluster")),
                    entry("jar", Set.of("code", "core", "sql")),
                    entry("page", Set.of("code", "core")),
                    entry("junit", Set.of("core", "page")),
                    entry("command", Set.of("code", "core", "laws", "check", "jar", "page")));

    /** The package of an imported class below {@code internal}. It is empty for a public class. */
    private static final Pattern IMPORT =
            Pattern.compile(
                    "import (?:static )?dev\\.udfkit\\.testkit(?:\\.internal\\.([a-z.]+))?\\.([A-Z]\\w*)");

    @Test
    void eachAreaUsesExactlyItsOwnAreas() throws IOException {
        Map<String, Set<String>> areas = new TreeMap<>();
        packages()
                .forEach(
                        (user, used) -> {
                            Set<String> ofArea =
                                    areas.computeIfAbsent(areaOf(user), area -> new TreeSet<>());
                            used.forEach(other -> ofArea.add(areaOf(other)));
                            ofArea.remove(areaOf(user));
                        });

        assertThat(areas).isEqualTo(AREAS);
    }

    @Test
    void noPackageLeadsBackToItself() throws IOException {
        assertThat(inACycle(packages())).isEmpty();
        assertThat(inACycle(Map.of("a", Set.of("b"), "b", Set.of("a"), "c", Set.of())))
                .containsOnly("a", "b");
    }

    @Test
    void thePageKnowsResultsAndNoCheck() throws IOException {
        assertThat(packages().get("page"))
                .containsOnly("core.result", "core.text", "core.scenario", "code.probe");
    }

    @Test
    void theRunnerUsesTheFacadeAndItsData() throws IOException {
        assertThat(imports(RUNNER))
                .containsOnly(
                        ".Advice",
                        ".Law",
                        "command.Testkit",
                        "command.CommandOptions",
                        "command.Terminal",
                        "jar.FoundFunction",
                        "core.result.Result",
                        "core.result.Finding",
                        "core.result.Grade",
                        "core.result.Setting");
    }

    private static Map<String, Set<String>> packages() throws IOException {
        Map<String, Set<String>> uses = new TreeMap<>();
        for (Path file : sourcesIn(SOURCES)) {
            String name =
                    SOURCES.relativize(file.getParent())
                            .toString()
                            .replace('/', '.')
                            .replace('\\', '.');
            Set<String> used = uses.computeIfAbsent(name, unused -> new TreeSet<>());
            imports(file).forEach(type -> used.add(type.substring(0, type.lastIndexOf('.'))));
            used.remove(name);
        }
        return uses;
    }

    private static Set<String> imports(Path fileOrFolder) throws IOException {
        Set<String> types = new TreeSet<>();
        for (Path file : sourcesIn(fileOrFolder)) {
            IMPORT.matcher(Files.readString(file))
                    .results()
                    .forEach(
                            found ->
                                    types.add(
                                            (found.group(1) == null ? "" : found.group(1))
                                                    + "."
                                                    + found.group(2)));
        }
        return types;
    }

    private static List<Path> sourcesIn(Path fileOrFolder) throws IOException {
        try (Stream<Path> files = Files.walk(fileOrFolder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    /**
     * What is left once every package that needs none of the remaining ones has been taken away.
     */
    private static Set<String> inACycle(Map<String, Set<String>> uses) {
        Set<String> left = new HashSet<>(uses.keySet());
        for (int round = 0; round < uses.size(); round++) {
            Set<String> before = Set.copyOf(left);
            left.removeIf(name -> uses.get(name).stream().noneMatch(before::contains));
        }
        return left;
    }

    private static String areaOf(String name) {
        return name.split("\\.", -1)[0];
    }
}
