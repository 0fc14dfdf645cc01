package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatStreamAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.fixtures.StreamAverage;
import dev.udfkit.testkit.fixtures.Unusual;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.samples.DoubleSum;
import dev.udfkit.testkit.samples.TotalLength;
import dev.udfkit.testkit.verdicts.CachedFileName;
import dev.udfkit.testkit.verdicts.FailsButNull;
import dev.udfkit.testkit.verdicts.MetricRetractions;
import dev.udfkit.testkit.verdicts.Shout;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every setting does what it says, or is refused. */
public class SettingsTest {
    private static <A extends FunctionAssert<A>> A where(boolean onCluster, A assertion) {
        return onCluster ? assertion.onCluster() : assertion;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void failsMeansThatTheFunctionThrows(boolean onCluster) {
        where(onCluster, assertThatScalar(Calls.Initial.class))
                .given("")
                .fails()
                .hasMessage("no first letter");
        where(onCluster, assertThatAggregate(TotalLength.class))
                .given(insert("a"), insert(null))
                .fails()
                .isInstanceOf(NullPointerException.class);

        assertThat(
                        failureOf(
                                () ->
                                        where(onCluster, assertThatScalar(FailsButNull.class))
                                                .given(1000)
                                                .fails()))
                .hasMessageContainingAll("does not throw", "but was: NULL");
        assertThat(
                        failureOf(
                                () ->
                                        where(onCluster, assertThatAggregate(TotalLength.class))
                                                .given(insert("a"))
                                                .fails()))
                .hasMessageContaining("does not throw");
        assertThat(
                        failureOf(
                                () ->
                                        where(
                                                        onCluster,
                                                        assertThatTableAggregate(
                                                                Unusual.TopTwo.class))
                                                .given(insert(1))
                                                .fails()))
                .hasMessageContaining("does not throw");
        where(onCluster, assertThatScalar(FailsButNull.class)).given(1000).returns(null);
    }

    @Test
    void failsRunsInThePlansThatAreNamed() {
        assertThatAggregate(WeightedAvg.RetractThrows.class)
                .onCluster(Plan.TWO_PHASE_1)
                .given(AggregateExampleTest.WITH_UPDATE)
                .fails()
                .hasMessage("nothing to retract");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatScalar(Calls.Initial.class)
                                                .onCluster(Plan.HOP)
                                                .given("")
                                                .fails()))
                .hasMessageEndingWith("another kind of function.");
    }

    @Test
    void referenceWorksForEveryKind() {
        assertThatScalar(Calls.StringLength.class)
                .withoutNulls(0)
                .withReference(call -> call.<String>getFieldAs(0).codePoints().count())
                .obeysLaws();
        assertThatTable(Calls.Series.class)
                .withValues(0, 0, 1)
                .withReference(
                        call -> call.getField(0).equals(0L) ? List.of() : List.of(row(0, true)))
                .obeysLaws();

        Stream.of(
                        assertThatScalar(Calls.StringLength.class)
                                .withoutNulls(0)
                                .withReference(call -> call.<String>getFieldAs(0).length()),
                        assertThatTable(Calls.Split.class).withReference(call -> List.of("a")),
                        assertThatTableAggregate(Unusual.TopTwo.class)
                                .withReference(rows -> List.of()),
                        assertThatStreamAggregate(StreamAverage.class).withReference(rows -> 1.0))
                .forEach(
                        check ->
                                assertThat(failureOf(check::obeysLaws))
                                        .hasMessageStartingWith("[Reference]"));
    }

    @Test
    void referenceWorksInExamples() {
        assertThatAggregate(DoubleSum.class)
                .withReference(rows -> rows.size() + 1.0)
                .given(insert(1), insert(2), insert(5), delete(5))
                .returns(3);
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(DoubleSum.class)
                                                .withReference(rows -> -1.0)
                                                .given(insert(1), insert(2))
                                                .returns(3)))
                .hasMessageStartingWith("[Reference]");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatScalar(Calls.StringLength.class)
                                                .withReference(call -> Integer.valueOf("x"))
                                                .given("a")
                                                .returns(1)))
                .hasMessageStartingWith("The reference for StringLength throws");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void metricsSeeRetractions(boolean onCluster) {
        AggregateAssert counting = assertThatAggregate(MetricRetractions.class);
        (onCluster ? counting.onCluster(Plan.GROUP_BY) : counting)
                .given(insert(1), insert(2), delete(2))
                .returns(1)
                .hasMetric("added", 2)
                .hasMetric("removed", 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void cachedFileReachesOpen(boolean onCluster, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("codes.txt"), "abc");

        where(onCluster, assertThatScalar(CachedText.class))
                .withCachedFile("codes", file)
                .given(">")
                .returns(">abc");
        assertThatScalar(CachedFileName.class).withCachedFile("codes", file).obeysLaws();
    }

    public static class CachedText extends ScalarFunction {
        private transient String text;

        @Override
        public void open(FunctionContext context) throws IOException {
            text = Files.readString(context.getCachedFile("codes").toPath());
        }

        public String eval(String prefix) {
            return prefix + text;
        }
    }

    @Test
    void literalThatLosesDigitsIsRefused() {
        BiFunction<String, Object, Runnable> echo =
                (type, value) ->
                        () ->
                                assertThatScalar(Calls.Identity.class)
                                        .withArgumentTypes(type)
                                        .given(value)
                                        .returns(value);

        Stream.of(
                        echo.apply("DOUBLE", 9007199254740993L),
                        echo.apply("FLOAT", 16777217),
                        echo.apply("FLOAT", 1.0 / 3),
                        echo.apply("FLOAT", 1e-60),
                        echo.apply("DOUBLE", new BigDecimal("0.12345678901234567890")),
                        echo.apply("INTERVAL SECOND(3)", Duration.ofNanos(1)))
                .forEach(
                        lossy -> assertThat(failureOf(lossy)).hasMessageContaining("does not fit"));
        Stream.of(
                        echo.apply("DOUBLE", Long.MIN_VALUE),
                        echo.apply("FLOAT", 0.1),
                        echo.apply("FLOAT", (double) 0.1f),
                        echo.apply("DOUBLE", 0.1f),
                        echo.apply("FLOAT", Double.NaN))
                .forEach(Runnable::run);
    }

    static Stream<Arguments> ranges() {
        return Stream.of(
                Arguments.of("INT", -7, -3),
                Arguments.of("BIGINT", 1_700_000_000_000L, 1_800_000_000_000L),
                Arguments.of("DOUBLE", 0.001, 0.002),
                Arguments.of("DECIMAL(5, 2)", new BigDecimal("0.01"), new BigDecimal("9.99")),
                Arguments.of("DATE", LocalDate.of(2024, 1, 1), LocalDate.of(2024, 12, 31)),
                Arguments.of("TIME(0)", LocalTime.of(9, 0), LocalTime.of(17, 0)),
                Arguments.of(
                        "TIMESTAMP(3)",
                        LocalDateTime.of(2024, 1, 1, 0, 0),
                        LocalDateTime.of(2024, 1, 2, 0, 0)),
                Arguments.of(
                        "TIMESTAMP_LTZ(3)", Instant.ofEpochSecond(-10), Instant.ofEpochSecond(10)),
                Arguments.of("INTERVAL SECOND(3)", Duration.ofSeconds(1), Duration.ofDays(200)));
    }

    @ParameterizedTest
    @MethodSource("ranges")
    <T extends Comparable<T>> void rangeIsKeptAndFilled(String type, T least, T most) {
        TreeSet<T> seen = new TreeSet<>();
        assertThatScalar(Calls.Identity.class)
                .withArgumentTypes(type)
                .withRange(0, least, most)
                .withoutNulls(0)
                .withReference(
                        call -> {
                            seen.add(call.<T>getFieldAs(0));
                            return call.getField(0);
                        })
                .obeysLaws();

        assertThat(seen).hasSizeGreaterThan(4).startsWith(least).endsWith(most);
    }

    @Test
    void settingThatCanDoNothingIsRefused() {
        Map<String, ThrowingCallable> refusals =
                Map.of(
                        "drop withTolerance",
                                () ->
                                        assertThatAggregate(WeightedAvg.class)
                                                .withTolerance(1)
                                                .obeysLaws(),
                        "drop ignoringArrayOrder",
                                () ->
                                        assertThatAggregate(WeightedAvg.class)
                                                .ignoringArrayOrder()
                                                .given()
                                                .returns(null),
                        "comparingWith replaces",
                                () ->
                                        assertThatAggregate(DoubleSum.class)
                                                .comparingWith(Double::equals)
                                                .withTolerance(1)
                                                .obeysLaws(),
                        "comparingWith gets results as java.lang.Double",
                                () ->
                                        assertThatAggregate(DoubleSum.class)
                                                .comparingWith(String::equalsIgnoreCase)
                                                .obeysLaws(),
                        "DataStream aggregate",
                                () ->
                                        assertThatStreamAggregate(StreamAverage.class)
                                                .withJobParameter("a", "b")
                                                .obeysLaws(),
                        "a range is for",
                                () ->
                                        assertThatScalar(Shout.class)
                                                .withRange(0, "a", "b")
                                                .obeysLaws(),
                        "is empty",
                                () ->
                                        assertThatAggregate(DoubleSum.class)
                                                .withRange(0, 2, 1)
                                                .obeysLaws(),
                        "has no argument 1",
                                () -> assertThatScalar(Shout.class).withoutNulls(1).obeysLaws(),
                        "There is no file",
                                () ->
                                        assertThatScalar(Shout.class)
                                                .withCachedFile("a", Path.of("nowhere"))
                                                .obeysLaws(),
                        "drop onCluster",
                                () ->
                                        assertThatAggregate(DoubleSum.class)
                                                .onCluster()
                                                .canRestore(Path.of("nowhere")));

        refusals.forEach(
                (text, check) ->
                        assertThatIllegalArgumentException()
                                .isThrownBy(check)
                                .withMessageContaining(text));
    }
}
