package dev.udfkit.testkit;

import static dev.udfkit.testkit.ReachTest.assertion;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.udfkit.testkit.fixtures.Unusual;
import dev.udfkit.testkit.reach.Quiet;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A pass says what it has not reached, and a run that has reached nothing is no pass. */
class HonestPassTest {
    @ParameterizedTest
    @ValueSource(
            classes = {
                Quiet.Version.class,
                Quiet.Redacted.class,
                Quiet.Masked.class,
                Quiet.IsMissing.class,
                Quiet.OnlyCounts.class
            })
    void functionThatIsConstantByDesignPasses(Class<?> function) {
        assertThat(assertion(function).obeysLaws().linesNotRun()).isEmpty();
    }

    static Stream<Arguments> unreached() {
        return Stream.of(
                arguments(Quiet.IsSigned.class, "every call gave false"),
                arguments(Quiet.SignedParts.class, "every call gave no rows"),
                arguments(Quiet.WithoutSignature.class, "no call got past its guards"));
    }

    @ParameterizedTest
    @MethodSource("unreached")
    void unreachedFunctionIsInconclusiveUntilItGetsASample(Class<?> function, String reason) {
        assertThat(failureOf(assertion(function)::obeysLaws))
                .hasMessageStartingWith(
                        "The check of " + function.getSimpleName() + " is inconclusive: " + reason)
                .hasMessageContaining("\n  .withSamples(0, ");

        assertThat(
                        assertion(function)
                                .withSamples(0, Unusual.signed("a"))
                                .obeysLaws()
                                .linesNotRun())
                .isEmpty();
    }

    @Test
    void inconclusiveReportNamesTheLines() {
        Reports.assertMatchesFile(
                "inconclusive",
                failureOf(assertion(Quiet.WithoutSignature.class)::obeysLaws).getMessage());
    }

    @Test
    void passNamesTheLinesThatDidNotRun() throws IOException {
        List<String> source =
                Files.readAllLines(Path.of("src/test/java/dev/udfkit/testkit/reach/Quiet.java"));
        String line = "Quiet.java:" + (1 + source.indexOf(" ".repeat(16) + "return \"signed\";"));

        LawReport report = assertion(Quiet.MarksSigned.class).obeysLaws();

        assertThat(report.linesNotRun()).containsExactly(line);
        assertThat(report.toString())
                .contains(
                        "ran "
                                + report.linesRun()
                                + " of "
                                + (report.linesRun() + 1)
                                + " lines; not run: "
                                + line);
    }

    @Test
    void valuesThatTheTestChoosesMayAllGiveOneAnswer() {
        assertThat(assertion(Quiet.IsSigned.class).withValues(0, "a", "b").obeysLaws().toString())
                .contains("every call gave false");
    }

    @Test
    void functionWhoseCopyDoesNotRunGetsThePlainInputs() {
        assertThat(failureOf(assertion(Quiet.LoadsOnce.class)::obeysLaws))
                .hasMessageContaining("IndexOutOfBounds");
        assertThat(assertion(Quiet.LoadsOnce.class).withRange(0, 0, 99).obeysLaws().toString())
                .contains(
                        "its inputs were not searched and its lines not counted, since a copy of its classes does not run");
    }

    @Test
    void staticFieldThatTheTestSetsIsNoCauseForAlarm() {
        Quiet.FromStaticTable.TABLE.put("hello", "hallo");

        LawReport report =
                assertion(Quiet.FromStaticTable.class).withSamples(0, "hello").obeysLaws();

        assertThat(report.linesRun()).isZero();
        assertThatThrownBy(report::linesNotRun).hasMessageContaining("could not all be counted");
        assertThat(report.toString())
                .contains("its inputs were not searched and its lines not counted");
    }

    @Test
    void methodThatIsTooLargeToCountGivesNoListOfLines(@TempDir Path folder) throws Exception {
        Javac.compile(
                folder,
                "Large",
                "package shop; public class Large extends org.apache.flink.table.functions.ScalarFunction {"
                        + " public int eval(int n) { return mix(n); } static int mix(int n) {\n"
                        + "if (n < 0) n ^= 7;\n".repeat(5_000)
                        + "return n; } }");

        try (URLClassLoader loader = Javac.loaderOf(folder)) {
            LawReport report =
                    assertThatScalar(
                                    loader.loadClass("shop.Large").asSubclass(ScalarFunction.class))
                            .obeysLaws();

            assertThat(report.linesRun()).isPositive();
            assertThatThrownBy(report::linesNotRun)
                    .hasMessageContaining("could not all be counted");
        }
    }
}
