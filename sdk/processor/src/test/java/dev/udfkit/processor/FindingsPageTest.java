package dev.udfkit.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.udfkit.processor.Javac.Message;
import dev.udfkit.processor.internal.report.FindingKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the wrong and the right sample in each section of {@code docs/findings.md}. */
class FindingsPageTest {
    private static final Pattern SECTION =
            Pattern.compile(
                    "^### (\\w+)\\n\\n\\*\\*(\\w+)\\.\\*\\*(.*?)(?=^#|\\z)",
                    Pattern.MULTILINE | Pattern.DOTALL);
    private static final Pattern SAMPLE = Pattern.compile("```java\\n(.*?)```", Pattern.DOTALL);
    private static final String IMPORTS =
            Stream.of(
                            "java.math",
                            "java.text",
                            "java.time",
                            "java.time.format",
                            "java.util",
                            "java.util.concurrent",
                            "java.util.regex",
                            "org.apache.flink.table.annotation",
                            "org.apache.flink.table.api",
                            "org.apache.flink.table.api.dataview",
                            "org.apache.flink.table.catalog",
                            "org.apache.flink.table.functions",
                            "org.apache.flink.table.types.inference",
                            "org.apache.flink.types",
                            "org.apache.flink.util",
                            "dev.udfkit.sdk",
                            "dev.udfkit.sdk.tally")
                    .map(name -> "import " + name + ".*;")
                    .collect(Collectors.joining());

    private static final Set<String> OF_GENERATOR =
            Set.of("InvalidMethod", "MisplacedOptional", "OverloadMismatch", "UnsupportedKind");

    @TestFactory
    Stream<DynamicTest> onlyTheWrongSampleIsFlagged(@TempDir Path output) throws IOException {
        String page = Files.readString(Path.of("../../docs/findings.md"));
        String shared = SAMPLE.matcher(page).results().findFirst().orElseThrow().group(1);
        Map<String, String> severities = new LinkedHashMap<>();
        Map<String, String> sources = new TreeMap<>();
        SECTION.matcher(page)
                .results()
                .forEach(
                        section -> {
                            String name = section.group(1);
                            severities.put(name, section.group(2).toUpperCase(Locale.ROOT));
                            List<String> samples =
                                    SAMPLE.matcher(section.group(3))
                                            .results()
                                            .map(sample -> sample.group(1))
                                            .toList();
                            assertThat(samples).as("samples of " + name).hasSize(2);
                            if (!(Javac.FLINK.startsWith("1.")
                                    && samples.get(0).contains("ProcessTableFunction"))) {
                                sources.put(
                                        "Wrong" + name,
                                        wrap("Wrong" + name, shared, samples.get(0)));
                                sources.put(
                                        "Right" + name,
                                        wrap("Right" + name, shared, samples.get(1)));
                            }
                        });
        assertThat(severities)
                .containsExactlyInAnyOrderEntriesOf(
                        Stream.of(FindingKind.values())
                                .collect(
                                        Collectors.toMap(
                                                FindingKind::id,
                                                finding -> finding.severity().name())));

        // An error of the generator ends a compilation before the other checks start.
        Map<String, String> refused = new TreeMap<>(sources);
        refused.keySet()
                .removeIf(
                        file ->
                                !file.startsWith("Wrong")
                                        || !OF_GENERATOR.contains(
                                                file.substring("Wrong".length())));
        Map<String, String> others = new TreeMap<>(sources);
        others.keySet().removeAll(refused.keySet());
        List<Message> messages =
                new ArrayList<>(Javac.compile(refused, output, SdkTest.SDK_SOURCES));
        messages.addAll(Javac.compile(others, output, SdkTest.SDK_SOURCES));

        assertThat(messages)
                .allMatch(message -> message.isFinding() && sources.containsKey(message.file()));
        return sources.keySet().stream()
                .map(
                        file ->
                                dynamicTest(
                                        file,
                                        () ->
                                                assertThat(
                                                                messages.stream()
                                                                        .filter(
                                                                                message ->
                                                                                        message.file()
                                                                                                .equals(
                                                                                                        file))
                                                                        .map(Message::name)
                                                                        .distinct())
                                                        .containsExactlyElementsOf(
                                                                file.startsWith("Wrong")
                                                                        ? List.of(
                                                                                file.substring(
                                                                                        "Wrong"
                                                                                                .length()))
                                                                        : List.of())));
    }

    /** Makes the classes of a sample members of one class. */
    private static String wrap(String name, String shared, String sample) {
        String imports =
                sample.lines()
                        .filter(line -> line.startsWith("import "))
                        .collect(Collectors.joining());
        String classes =
                (shared + sample)
                        .replaceAll("(?m)^import .*", "")
                        .replaceAll("(?m)^((public )?(abstract )?)class ", "$1static class ");
        return IMPORTS + imports + "public class " + name + " {\n" + classes + "}";
    }
}
