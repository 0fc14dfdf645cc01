package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.fixtures.Unusual;
import dev.udfkit.testkit.samples.DoubleSum;
import dev.udfkit.testkit.verdicts.AsyncLostFailure;
import dev.udfkit.testkit.verdicts.EndlessAllocation;
import dev.udfkit.testkit.verdicts.EndlessRows;
import dev.udfkit.testkit.verdicts.Exits;
import dev.udfkit.testkit.verdicts.HangsInConstructor;
import dev.udfkit.testkit.verdicts.LoudFormat;
import dev.udfkit.testkit.verdicts.SlowEcho;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.types.inference.TypeInference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No function keeps a test waiting, floods its output, or ends it without a word. */
@Tag("slow")
public class BoundsTest {
    public static class HangsInInference extends Calls.StringLength {
        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return new CompletableFuture<TypeInference>().orTimeout(1, TimeUnit.MINUTES).join();
        }
    }

    @Test
    void timeoutCoversConstructorInferenceAndFuture() {
        Duration second = Duration.ofSeconds(1);

        assertThat(
                        failureOf(
                                () ->
                                        assertThatScalar(HangsInConstructor.class)
                                                .withTimeout(second)
                                                .given(1)
                                                .returns(1)))
                .hasMessage(
                        "HangsInConstructor did not return within 1 s. It is still in its constructor.");
        assertThat(
                        failureOf(
                                assertThatScalar(HangsInInference.class).withTimeout(second)
                                        ::obeysLaws))
                .hasMessageContaining("still in Flink's type inference");
        assertThat(
                        failureOf(
                                assertThatScalar(AsyncLostFailure.class).withTimeout(second)
                                        ::obeysLaws))
                .hasMessageStartingWith(
                        "[ValidInput] AsyncLostFailure has not completed the future of eval(\"\") within 1 s.");
    }

    public static class SlowCount extends Unusual.Count {
        public void accumulate(long[] count, Integer value) throws InterruptedException {
            Thread.sleep(10);
            count[0]++;
        }
    }

    @Test
    void timeoutIsForOneCallAndNotForTheExample() {
        assertThatAggregate(SlowCount.class)
                .withTimeout(Duration.ofSeconds(2))
                .given(Collections.nCopies(80, insert(1)))
                .returns(80);
    }

    @Test
    void largeExamplesPass() {
        List<Change> rows = IntStream.range(0, 100_000).mapToObj(UdfAssertions::insert).toList();

        assertThatAggregate(DoubleSum.class).given(rows).returns(4_999_950_000.0);
        assertThatAggregate(DoubleSum.class)
                .onCluster(Plan.OVER_ROWS_UNBOUNDED)
                .given(rows.subList(0, 8000))
                .returns(31_996_000);
    }

    public static class CountsCallsInFlight extends SlowEcho {
        static final AtomicInteger NOW = new AtomicInteger();
        static final AtomicInteger MOST = new AtomicInteger();

        @Override
        public void eval(CompletableFuture<String> result, String text) {
            MOST.accumulateAndGet(NOW.incrementAndGet(), Math::max);
            CompletableFuture<String> inner = new CompletableFuture<>();
            super.eval(inner, text);
            CompletableFuture<Void> unused =
                    inner.thenAccept(
                            answer -> {
                                NOW.decrementAndGet();
                                result.complete(answer);
                            });
        }
    }

    @Test
    void slowFunctionGetsFewerScenariosAndItsCallsOverlap() {
        LawReport report = assertThatScalar(CountsCallsInFlight.class).obeysLaws();

        assertThat(report.scenarios()).isBetween(30L, 1000L);
        assertThat(report.toString()).contains("its calls are slow, so it got fewer scenarios");
        assertThat(CountsCallsInFlight.MOST).hasValueGreaterThan(4);
    }

    @Test
    void printingIsCapped() {
        PrintStream console = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream capture = new PrintStream(printed, true, StandardCharsets.UTF_8);
        System.setErr(capture);
        try {
            assertThatScalar(LoudFormat.class).obeysLaws();
            assertThat(System.err).isSameAs(capture);
        } finally {
            System.setErr(console);
        }
        assertThat(printed.size()).isBetween(1000, 16_000);
    }

    @Test
    void endlessOutputFailsUnlessTheArgumentAsksForIt() {
        assertThat(failureOf(assertThatTable(EndlessRows.class)::obeysLaws))
                .hasMessageStartingWith(
                        "[ValidInput] EndlessRows emits more than 200,000 rows in eval(");
        assertThat(assertThatTable(Calls.Series.class).obeysLaws().toString())
                .contains("emits more than 1,000 rows");
    }

    @Test
    void lawsDoNotRunAFunctionThatCanExit() {
        assertThat(failureOf(assertThatScalar(Exits.class)::obeysLaws))
                .hasMessageStartingWith(
                        "[ValidInput] Exits calls System.exit in Exits.eval, line ");
    }

    @Test
    void exitInAnExampleIsLoudAndNoSuccess(@TempDir Path folder) throws Exception {
        assertThat(failingChild("exit", folder)).contains("Exits calls System.exit at ");
    }

    @Test
    void endlessAllocationFails(@TempDir Path folder) throws Exception {
        assertThat(failingChild("allocate", folder))
                .contains("[ValidInput] EndlessAllocation throws in eval(", "OutOfMemoryError");
    }

    private static String failingChild(String what, Path folder) throws Exception {
        Path log = folder.resolve("output");
        Process child =
                Reports.java(Child.class, "-Xmx128m", "-Dwhat=" + what)
                        .redirectOutput(log.toFile())
                        .start();
        try {
            assertThat(child.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            child.destroyForcibly();
        }
        assertThat(child.exitValue()).isOne();
        return Files.readString(log);
    }

    static final class Child {
        public static void main(String[] arguments) {
            if (System.getProperty("what").equals("exit")) {
                assertThatScalar(Exits.class).given(null).returns(null);
            } else {
                assertThatScalar(EndlessAllocation.class).obeysLaws();
            }
        }
    }
}
