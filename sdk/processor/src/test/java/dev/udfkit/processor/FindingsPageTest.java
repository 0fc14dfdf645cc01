package dev.udfkit.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.udfkit.processor.Javac.Message;
import dev.udfkit.processor.internal.report.FindingKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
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
    private static final Pattern SAMPLE =
            Pattern.compile("```(?:java|diff)\\n(.*?)```", Pattern.DOTALL);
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
        Map<String, String> severities = new TreeMap<>();
        Map<String, String> right = new TreeMap<>();
        Map<String, String> wrong = new TreeMap<>();
        // An error of the generator ends a compilation before the other checks start.
        Map<String, String> refused = new TreeMap<>();
        for (MatchResult section : SECTION.matcher(page).results().toList()) {
            String name = section.group(1);
            severities.put(name, section.group(2).toUpperCase(Locale.ROOT));
            String diff =
                    SAMPLE.matcher(section.group(3)).results().findFirst().orElseThrow().group(1);
            if (!(Javac.FLINK.startsWith("1.") && diff.contains("ProcessTableFunction"))) {
                right.put(name, wrap(name, shared, without('-', diff)));
                (OF_GENERATOR.contains(name) ? refused : wrong)
                        .put(name, wrap(name, shared, without('+', diff)));
            }
        }
        assertThat(severities)
                .isEqualTo(
                        Stream.of(FindingKind.values())
                                .collect(
                                        Collectors.toMap(
                                                FindingKind::id,
                                                finding -> finding.severity().name())));

        assertThat(Javac.compile(right, output, SdkTest.SDK_SOURCES)).isEmpty();
        List<Message> messages =
                new ArrayList<>(Javac.compile(refused, output, SdkTest.SDK_SOURCES));
        messages.addAll(Javac.compile(wrong, output, SdkTest.SDK_SOURCES));

        assertThat(messages)
                .allMatch(message -> message.isFinding() && right.containsKey(message.file()));
        return right.keySet().stream()
                .map(
                        name ->
                                dynamicTest(
                                        name,
                                        () ->
                                                assertThat(findingsIn(name, messages))
                                                        .containsOnly(name)));
    }

    private static Stream<String> findingsIn(String file, List<Message> messages) {
        return messages.stream().filter(message -> message.file().equals(file)).map(Message::name);
    }

    /** One side of a diff. */
    private static String without(char mark, String diff) {
        return diff.replaceAll("(?m)^[" + mark + "].*", "").replaceAll("(?m)^[-+ ]", "");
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
