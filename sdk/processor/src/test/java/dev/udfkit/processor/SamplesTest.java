package dev.udfkit.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.udfkit.processor.Javac.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles each folder of fixtures in one run. A line must have exactly the findings that its
 * {@code // expect:} comment names. A file headed {@code // flink: 2} needs that version.
 */
class SamplesTest {
    private static final Pattern VERDICT = Pattern.compile("// verdict: (\\w+)");

    /** One function a file, each with the verdict that running it on Flink gave. */
    @TestFactory
    Stream<DynamicTest> samplesGetTheirVerdicts(@TempDir Path output) throws IOException {
        return check("samples", output);
    }

    /** Further forms of each fault, beside valid code that resembles them. */
    @TestFactory
    Stream<DynamicTest> variantsGetTheirFindings(@TempDir Path output) throws IOException {
        return check("variants", output);
    }

    private static Stream<DynamicTest> check(String folder, Path output) throws IOException {
        Map<String, String> sources = read(folder);
        List<Message> messages = Javac.compile(sources, output);
        assertThat(sources).isNotEmpty();
        assertThat(messages.stream().filter(message -> !message.isFinding())).isEmpty();
        return sources.keySet().stream()
                .map(
                        name ->
                                dynamicTest(
                                        name,
                                        () ->
                                                compare(
                                                        sources.get(name),
                                                        messages.stream()
                                                                .filter(
                                                                        message ->
                                                                                message.file()
                                                                                        .equals(
                                                                                                name))
                                                                .toList())));
    }

    private static void compare(String source, List<Message> messages) {
        assertThat(messages.stream().map(message -> message.line() + " " + message.name()))
                .as("%s", messages)
                .containsExactlyInAnyOrderElementsOf(expected(source));
        Matcher verdict = VERDICT.matcher(source);
        if (verdict.find()) {
            String worst = messages.stream().anyMatch(Message::isError) ? "error" : "warning";
            assertThat(messages.isEmpty() ? "ok" : worst).isEqualTo(verdict.group(1));
        }
    }

    /** The marked findings, each as its line and name. */
    static List<String> expected(String source) {
        List<String> expected = new ArrayList<>();
        List<String> lines = source.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String[] parts = lines.get(i).split("// expect: ", 2);
            for (String name : parts.length == 2 ? parts[1].split(" ", -1) : new String[0]) {
                expected.add((i + 1) + " " + name);
            }
        }
        return expected;
    }

    /** The fixtures of a folder that apply to the Flink under test. */
    static Map<String, String> read(String folder) throws IOException {
        Map<String, String> sources = new TreeMap<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources", folder))) {
            for (Path file : files.toList()) {
                String source = Files.readString(file);
                if (!source.contains("// flink: ")
                        || source.contains("// flink: " + Javac.FLINK.charAt(0))) {
                    sources.put(file.getFileName().toString().replace(".java", ""), source);
                }
            }
        }
        return sources;
    }
}
