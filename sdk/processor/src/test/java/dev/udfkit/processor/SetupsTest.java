package dev.udfkit.processor;

import static dev.udfkit.processor.Aggregates.ACCUMULATOR;
import static dev.udfkit.processor.Aggregates.GOOD_RETRACT;
import static dev.udfkit.processor.Aggregates.WRONG_RETRACT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs real compilers in processes of their own, where the checker is only on the given path. */
class SetupsTest {
    private static final Path THIS_JDK = Path.of(System.getProperty("java.home"));
    private static final String CHECKER = Path.of("target/classes").toAbsolutePath().toString();
    private static final String LOMBOK =
            Path.of("target/tools/lombok.jar").toAbsolutePath().toString();
    private static final String FLINK =
            Stream.of(Javac.CLASS_PATH.split(File.pathSeparator))
                    .filter(entry -> entry.matches(".*(flink-|jsr305|jspecify)[^/\\\\]*\\.jar"))
                    .collect(Collectors.joining(File.pathSeparator));
    private static final Pattern JAVAC_FINDING =
            Pattern.compile("(\\w+)\\.java:(\\d+): \\w+: \\[?(\\w+)");
    private static final Pattern ECJ_FINDING =
            Pattern.compile("(\\w+)\\.java:(\\d+): \\w+: \\[(\\w+)]");

    private static final Map<String, String> GOOD_AND_BAD =
            Map.of(
                    "Good",
                    Aggregates.named("Good", ACCUMULATOR, GOOD_RETRACT),
                    "Bad",
                    Aggregates.named("Bad", ACCUMULATOR, WRONG_RETRACT));
    private static final Map<String, String> WITH_LOMBOK =
            Map.of(
                    "Good",
                            Aggregates.named(
                                    "Good",
                                    "@lombok.Data public static class Acc { private long sum; }",
                                    "@lombok.Value public static class Out { long x; }"),
                    "Bad",
                            Aggregates.named(
                                    "Bad",
                                    "@lombok.Getter public static class Acc { private long sum; }",
                                    ""));
    private static final Map<String, String> WITH_RECORDS =
            Map.of(
                    "Good",
                            Aggregates.named(
                                    "Good",
                                    "public record Acc(long[] sum, @DataTypeHint(\"DECIMAL(5, 2)\") java.math.BigDecimal rate) {}",
                                    ""),
                    "Bad",
                            Aggregates.named(
                                    "Bad",
                                    "public record Acc(long[] sum, java.math.BigDecimal rate) {}",
                                    ""));

    private static final String SHOP =
            """
            import java.lang.annotation.*; import java.util.*; import java.util.stream.Stream;
            public class Shop {
                %s
                @Target(ElementType.TYPE_USE) @interface Nullable {}
                /** Some {@code lines}. */
                @dev.udfkit.sdk.SqlFunction(onError = dev.udfkit.sdk.OnError.SKIP) static <T extends Number & Comparable<T>> Stream<Line> lines(
                        List<T> items, @Nullable Line line, Optional<int[]> counts) {
                    return Stream.of(line);
                }
            }
            """;
    private static final String RECORD_LINE = "record Line(String name, int count) {}";
    private static final String LOMBOK_LINE =
            "@lombok.Data static class Line { private String name; private int count; }";

    @TempDir Path directory;

    private record Result(int status, String output) {
        List<String> findings(Pattern format) {
            return format.matcher(output)
                    .results()
                    .map(match -> match.group(1) + ":" + match.group(2) + " " + match.group(3))
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void plainDependencyTurnsTheChecksOn(int jdk) throws Exception {
        assertFailsWith(
                javac(jdk, GOOD_AND_BAD, "-cp", path(FLINK, CHECKER)), "Bad:6 RetractMismatch");
    }

    @Test
    void runsFromAProcessorPath() throws Exception {
        assertFailsWith(
                javac(17, GOOD_AND_BAD, "-cp", FLINK, "-processorpath", CHECKER),
                "Bad:6 RetractMismatch");
    }

    @Test
    void processorStartsTheChecksWhereNoPluginDoes() throws Exception {
        Result result =
                javac(
                        17,
                        GOOD_AND_BAD,
                        "-cp",
                        path(FLINK, withoutPlugin()),
                        "-XprintRounds",
                        "-Xlint:all");

        assertFailsWith(result, "Bad:6 RetractMismatch");
        assertThat(result.output()).contains("Round 1").doesNotContain("warning: No processor");
    }

    @ParameterizedTest
    @CsvSource({"17, -g", "25, -proc:full"})
    void processorTakesTheModeFromItsOption(int jdk, String processing) throws Exception {
        assertThat(
                        javac(
                                jdk,
                                GOOD_AND_BAD,
                                "-cp",
                                path(FLINK, CHECKER),
                                processing,
                                "-Audfkit.checks=off"))
                .isEqualTo(new Result(0, ""));
    }

    @ParameterizedTest
    @CsvSource({
        "on, 0, warning: [NearMiss]",
        "strict, 1, error: [NearMiss]",
        "stirct, 1, udfkit has no mode"
    })
    void processorReportsInTheModeOfItsOption(String mode, int status, String message)
            throws Exception {
        Result result =
                javac(
                        17,
                        Map.of("Sum", Aggregates.with(Aggregates.NEAR_MISS)),
                        "-cp",
                        path(FLINK, CHECKER),
                        "-Audfkit.checks=" + mode);

        assertThat(result.output()).contains(message);
        assertThat(result.status()).isEqualTo(status);
    }

    /** Gradle and IntelliJ read the service file themselves, and name the processor. */
    @Test
    void processorThatIsAskedForByNameSharesThePluginsChecks() throws Exception {
        assertFailsWith(
                javac(
                        17,
                        GOOD_AND_BAD,
                        "-cp",
                        path(FLINK, CHECKER),
                        "-processor",
                        Files.readString(
                                        Path.of(
                                                CHECKER,
                                                "META-INF/services",
                                                Processor.class.getName()))
                                .strip()),
                "Bad:6 RetractMismatch");
    }

    @Test
    void codeWithoutAFunctionLoadsNoCheck() throws Exception {
        Map<String, String> plain =
                Map.of(
                        "Plain",
                        "@Deprecated class Plain extends Thread implements Cloneable { Object a = new Object() {}, b = String.class; }");

        assertThat(javac(17, plain, "-cp", path(FLINK, CHECKER), "-J-Xlog:class+load").output())
                .contains("dev.udfkit.processor.internal.Triage")
                .doesNotContain("dev.udfkit.processor.internal.Checker");
    }

    /**
     * A copy of the checker as javac saw it before JDK 14, when plugins did not start by
     * themselves.
     */
    private String withoutPlugin() throws IOException {
        Path copy = directory.resolve("checker");
        try (Stream<Path> files = Files.walk(Path.of(CHECKER))) {
            for (Path file :
                    files.filter(file -> !file.endsWith("com.sun.source.util.Plugin")).toList()) {
                Files.copy(file, copy.resolve(Path.of(CHECKER).relativize(file)));
            }
        }
        return copy.toString();
    }

    @ParameterizedTest
    @CsvSource({"17, true", "17, false", "25, false"})
    void seesWhatLombokGenerates(int jdk, boolean lombokFirst) throws Exception {
        String processors = lombokFirst ? path(LOMBOK, CHECKER) : path(CHECKER, LOMBOK);

        assertFailsWith(
                javac(jdk, WITH_LOMBOK, "-cp", path(FLINK, LOMBOK), "-processorpath", processors),
                "Bad:2 InvalidStructuredType");
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void readsRecords(int jdk) throws Exception {
        assertFailsWith(javac(jdk, WITH_RECORDS, "-cp", path(FLINK, CHECKER)), "Bad:2 NoSqlType");
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void addsNoWarningUnderLintAll(int jdk) throws Exception {
        Map<String, String> good =
                Map.of(
                        "Good",
                        Aggregates.named(
                                "Good", ACCUMULATOR, "@interface Own {} @Own " + GOOD_RETRACT));

        assertThat(javac(jdk, good, "-cp", path(FLINK, CHECKER), "-Xlint:all", "-Werror"))
                .isEqualTo(new Result(0, ""));
    }

    @Test
    void javac25AgreesOnAllSamples() throws Exception {
        Map<String, String> samples = SamplesTest.read("samples");

        assertThat(
                        javac(25, samples, "-cp", path(FLINK, CHECKER), "-Xmaxerrs", "1000")
                                .findings(JAVAC_FINDING))
                .containsExactlyInAnyOrderElementsOf(expected(samples));
    }

    @Test
    void ecjGetsTheFindingsOfDeclarations() throws Exception {
        Map<String, String> sources = SamplesTest.read("samples");
        List<String> expected = new ArrayList<>(expected(sources));
        expected.removeIf(
                finding ->
                        !finding.matches(
                                ".* (MissingMethod|MethodModifiers|WrongSignature|RetractMismatch|MergeMismatch|HintMismatch|BridgeMethod|AmbiguousOverloads|NoSqlType|Invalid\\w+|ProcessTableRule|ImmutableAccumulator|LostEntries)"));
        expected.add("Bad:2 NoSqlType");
        sources.putAll(WITH_RECORDS);

        Result result =
                ecj(sources, "-Xemacs", "-maxProblems", "1000", "-cp", path(FLINK, CHECKER));

        assertThat(result.status()).isNotZero();
        assertThat(withoutLines(result.findings(ECJ_FINDING)))
                .as(result.output())
                .containsAll(withoutLines(expected))
                .isSubsetOf(
                        withoutLines(
                                Stream.concat(expected(sources).stream(), expected.stream())
                                        .toList()));
    }

    /** Ecj puts a finding on the name of a declaration, and javac on its annotation. */
    @ParameterizedTest
    @ValueSource(strings = {"javac 25", "Lombok", "ecj"})
    void generatesFunctionsFromMethods(String setup) throws Exception {
        String libraries = path(withSdk(), LOMBOK);
        Map<String, String> sources =
                Map.of("Shop", SHOP.formatted(setup.equals("Lombok") ? LOMBOK_LINE : RECORD_LINE));

        Result result =
                switch (setup) {
                    case "ecj" ->
                            ecj(
                                    sources,
                                    "-cp",
                                    path(withSdk(), CHECKER),
                                    "-s",
                                    directory.resolve("classes").toString());
                    case "Lombok" ->
                            javac(
                                    17,
                                    sources,
                                    "-cp",
                                    libraries,
                                    "-processorpath",
                                    path(CHECKER, LOMBOK));
                    default ->
                            javac(
                                    25,
                                    sources,
                                    "-cp",
                                    path(withSdk(), CHECKER),
                                    "-proc:full",
                                    "-Xlint:all,-path",
                                    "-Werror");
                };

        assertThat(result).isEqualTo(new Result(0, ""));
        assertThat(directory.resolve("classes/Shop_Lines.class")).exists();
        assertThat(directory.resolve("classes/Shop_Lines.java"))
                .content()
                .contains(
                        "description = \"Some lines.\"",
                        "ROW<`name` STRING, `count` INT>",
                        "if (items == null) {");
    }

    @Test
    void ecjRefusesARowWhoseOrderItDoesNotKnow() throws Exception {
        String source =
                "class Shop { @dev.udfkit.sdk.SqlFunction static org.apache.flink.api.java.tuple.Tuple2<Long, Long> pair() { return null; } }";

        assertThat(
                        ecj(Map.of("Shop", source), "-Xemacs", "-cp", path(withSdk(), CHECKER))
                                .findings(ECJ_FINDING))
                .containsExactly("Shop:1 InvalidStructuredType");
    }

    @Test
    void methodsFailTheBuildWhereNoProcessorRuns() throws Exception {
        assertFailsWith(
                javac(
                        25,
                        Map.of("Shop", SHOP.formatted(RECORD_LINE)),
                        "-cp",
                        path(withSdk(), CHECKER)),
                "Shop:6 NotGenerated");
    }

    /** Flink, and the part of the sdk that generated code uses. */
    private String withSdk() throws IOException {
        Path sdk = directory.resolve("sdk");
        if (!Files.exists(sdk)) {
            String uses =
                    "import dev.udfkit.sdk.internal.*; class Uses { dev.udfkit.sdk.SqlFunction a; GeneratedFrom b; BadRecords c;"
                            + " dev.udfkit.sdk.internal.methods.TableRows d; dev.udfkit.sdk.internal.methods.GenericInference e; }";
            assertThat(
                            Javac.compile(
                                    Map.of("Uses", uses),
                                    Files.createDirectory(sdk),
                                    SdkTest.SDK_SOURCES))
                    .isEmpty();
        }
        return path(FLINK, sdk.toString());
    }

    private Result ecj(Map<String, String> sources, String... options) throws Exception {
        Stream<String> command =
                Stream.of(
                        THIS_JDK.resolve("bin/java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        Path.of("target/tools/ecj.jar").toAbsolutePath().toString(),
                        "-17");
        return run(sources, Stream.concat(command, Stream.of(options)).toArray(String[]::new));
    }

    private static List<String> withoutLines(List<String> findings) {
        return findings.stream().map(finding -> finding.replaceFirst(":\\d+", "")).toList();
    }

    private static List<String> expected(Map<String, String> sources) {
        return sources.keySet().stream()
                .flatMap(
                        name ->
                                SamplesTest.expected(sources.get(name)).stream()
                                        .map(finding -> name + ":" + finding))
                .toList();
    }

    private static void assertFailsWith(Result result, String finding) {
        assertThat(result.findings(JAVAC_FINDING)).as(result.output()).containsExactly(finding);
        assertThat(result.status()).isOne();
    }

    private Result javac(int jdk, Map<String, String> sources, String... options) throws Exception {
        Stream<String> command =
                Stream.of(
                        findJdk(jdk).resolve("bin/javac").toString(),
                        "-J-XX:TieredStopAtLevel=1",
                        "-J-XX:+UseSerialGC");
        return run(sources, Stream.concat(command, Stream.of(options)).toArray(String[]::new));
    }

    private Result run(Map<String, String> sources, String... tool) throws Exception {
        List<String> command = new ArrayList<>(List.of(tool));
        command.addAll(
                List.of("-d", Files.createDirectory(directory.resolve("classes")).toString()));
        for (String name : sources.keySet()) {
            command.add(
                    Files.writeString(directory.resolve(name + ".java"), sources.get(name))
                            .toString());
        }
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        builder.environment()
                .keySet()
                .removeIf(name -> name.contains("JAVA") && name.endsWith("_OPTIONS"));
        Process process = builder.start();
        String output =
                new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
        return new Result(process.waitFor(), output);
    }

    /** The JDK in {@code JAVA17_HOME} or {@code JAVA25_HOME}, or one installed beside this one. */
    private static Path findJdk(int version) throws IOException {
        String configured = System.getenv("JAVA" + version + "_HOME");
        if (configured != null) {
            return Path.of(configured);
        }
        List<Path> found = new ArrayList<>();
        try (Stream<Path> siblings = Files.list(THIS_JDK.getParent())) {
            for (Path home : Stream.concat(Stream.of(THIS_JDK), siblings).toList()) {
                if (Files.isExecutable(home.resolve("bin/javac"))
                        && Files.exists(home.resolve("release"))
                        && Files.readString(home.resolve("release"))
                                .contains("JAVA_VERSION=\"" + version)) {
                    found.add(home);
                }
            }
        }
        assumeTrue(!found.isEmpty(), "JDK " + version + " is not installed");
        return found.get(0);
    }

    private static String path(String... entries) {
        return String.join(File.pathSeparator, entries);
    }
}
