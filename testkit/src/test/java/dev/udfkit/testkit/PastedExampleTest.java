package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatStreamAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.fixtures.Faulty;
import dev.udfkit.testkit.fixtures.StreamAverage;
import dev.udfkit.testkit.fixtures.Unusual;
import dev.udfkit.testkit.samples.FeeTotal;
import dev.udfkit.testkit.samples.RecordHigh;
import dev.udfkit.testkit.verdicts.PastedArray;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.table.functions.FunctionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The example in a report is compiled and run, as a user would. */
public class PastedExampleTest {
    private static final Pattern EXAMPLE =
            Pattern.compile("(?ms)^  import static .*?^  assertThat.*?\\);$");

    /**
     * For each sample that gets an example, pieces of its source, each followed by what mends it.
     */
    private static final Map<String, List<String>> REPAIRS =
            Map.ofEntries(
                    entry(
                            "BusiestPageHits",
                            List.of(
                                    "counter[0]++;",
                                    "acc.hits.put(page, new long[] {counter[0] + 1});")),
                    entry(
                            "DistinctIds",
                            List.of(
                                    "<byte[],",
                                    "<String,",
                                    "id.clone()",
                                    "java.util.Arrays.toString(id)")),
                    entry("FeeTotal", List.of("DECIMAL(38, 2)", "DECIMAL(38, 4)")),
                    entry("MeanLatency", List.of("= other.", "+= other.")),
                    entry("OrderRevenue", List.of("price * quantity", "(long) price * quantity")),
                    entry(
                            "PeakValue",
                            List.of(
                                    "Boolean>",
                                    "Integer>",
                                    "put(value, true)",
                                    "merge(value, 1, Integer::sum)",
                                    "remove(value)",
                                    "compute(value, (key, count) -> count == 1 ? null : count - 1)")),
                    entry(
                            "RecordHigh",
                            List.of(
                                    "acc.sent = acc.high;",
                                    "",
                                    "Integer value) {",
                                    "Integer value) { acc.sent = acc.high;")),
                    entry(
                            "RunningMedian",
                            List.of(
                                    "values = new ArrayList<>();",
                                    "values = new ArrayList<>(), owed = new ArrayList<>();",
                                    "acc.values.add(value);",
                                    "if (!acc.owed.remove(value)) acc.values.add(value);",
                                    "acc.values.remove(value);",
                                    "if (!acc.values.remove(value)) acc.owed.add(value);",
                                    "acc.values.addAll(other.values);",
                                    "other.values.forEach(v -> accumulate(acc, v)); other.owed.forEach(v -> retract(acc, v));")),
                    entry(
                            "UniqueVisitors",
                            List.of(
                                    "public long visitors;",
                                    "public long visitors; public java.util.Map<String, Long> seen = new java.util.HashMap<>();",
                                    "seen.add(visitor)",
                                    "acc.seen.put(visitor, 1L) == null")),
                    entry(
                            "TagUnion",
                            List.of("acc.tags = other.tags;", "acc.tags.addAll(other.tags);")),
                    entry(
                            "XorChecksum",
                            List.of("acc.digest = payload;", "acc.digest = payload.clone();")),
                    entry(
                            "TotalLength",
                            List.of("text.length()", "text == null ? 0 : text.length()")),
                    entry(
                            "WholeMean",
                            List.of(
                                    "acc.sum / acc.count",
                                    "acc.count == 0 ? null : Long.valueOf(acc.sum / acc.count)")));

    /** Has two overloads, and is wrong only with its job parameter. */
    public static class Configured extends Unusual.Count {
        private transient boolean forgets;

        @Override
        public void open(FunctionContext context) {
            forgets = !context.getJobParameter("mode", "plain").equals("plain");
        }

        public void accumulate(
                long[] count, LocalDate day, Map<String, byte[]> parts, Float weight) {
            count[0]++;
        }

        public void accumulate(long[] count, String text, Integer number, Float weight) {
            count[0]++;
        }

        public void retract(long[] count, LocalDate day, Map<String, byte[]> parts, Float weight) {
            count[0] -= forgets && weight == null && parts != null && !parts.isEmpty() ? 0 : 1;
        }
    }

    static Stream<FunctionAssert<?>> broken() {
        return Stream.of(
                assertThatAggregate(PastedArray.class),
                assertThatAggregate(Configured.class)
                        .withJobParameter("mode", "a \"quoted\" \\u000a one"),
                assertThatAggregate(Faulty.SharedHistogram.class),
                assertThatAggregate(FeeTotal.class),
                assertThatTableAggregate(RecordHigh.class),
                assertThatStreamAggregate(StreamAverage.KeepsOneSide.class),
                assertThatTable(Calls.Split.class).withReference(arguments -> List.of()));
    }

    @ParameterizedTest
    @MethodSource("broken")
    void exampleCompilesWithoutAWarningAndFailsForItsResult(
            FunctionAssert<?> assertion, @TempDir Path folder) throws Exception {
        assertThat(outcomeOf(exampleOf(assertion).orElseThrow(), folder))
                .hasMessageContaining("gives a wrong result");
    }

    @ParameterizedTest
    @MethodSource("dev.udfkit.testkit.Samples#broken")
    void exampleOfASampleFailsOnItAndPassesOnItsRepair(Samples.Sample sample, @TempDir Path folder)
            throws Exception {
        Optional<String> example = exampleOf(sample.assertion().get());
        List<String> edits = REPAIRS.getOrDefault(sample.name(), List.of());
        assertThat(example.isPresent()).as("has an example").isEqualTo(!edits.isEmpty());
        if (example.isEmpty()) {
            return;
        }
        assertThat(outcomeOf(example.get(), folder)).isInstanceOf(AssertionError.class);

        String source =
                Files.readString(
                        Path.of(
                                "src/test/java/dev/udfkit/testkit/samples",
                                sample.name() + ".java"));
        for (int i = 0; i < edits.size(); i += 2) {
            assertThat(source).contains(edits.get(i));
            source = source.replace(edits.get(i), edits.get(i + 1));
        }
        Javac.compile(
                folder,
                "Repaired",
                source.replace(sample.name(), "Repaired").replaceFirst("package .*;", ""));
        // The repair is right by the laws, and not just fitted to the example.
        String entry =
                example.get()
                        .lines()
                        .filter(line -> line.contains("assertThat"))
                        .findFirst()
                        .orElseThrow()
                        .replace(".obeysLaws();", "");
        String both =
                example.get().replaceFirst("import .*\\." + sample.name() + ";", "")
                        + entry
                        + ".obeysLaws();";
        assertThat(outcomeOf(both.replace(sample.name(), "Repaired"), folder)).isNull();
    }

    private static Optional<String> exampleOf(FunctionAssert<?> assertion) {
        return EXAMPLE.matcher(failureOf(assertion::obeysLaws).getMessage())
                .results()
                .findFirst()
                .map(MatchResult::group);
    }

    private static Throwable outcomeOf(String example, Path folder) throws Exception {
        Javac.compile(
                folder,
                "Pasted",
                """
        %s
        public class Pasted implements Runnable {
            public void run() {
        %s
            }
        }
        """
                        .formatted(
                                example.substring(0, example.indexOf("assertThat")),
                                example.substring(example.indexOf("assertThat"))));
        try (URLClassLoader loader = Javac.loaderOf(folder)) {
            return catchThrowable(
                    loader.loadClass("Pasted")
                                    .asSubclass(Runnable.class)
                                    .getConstructor()
                                    .newInstance()
                            ::run);
        }
    }
}
