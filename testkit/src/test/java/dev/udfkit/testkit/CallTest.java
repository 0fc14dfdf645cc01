package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatStreamAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.fixtures.StreamAverage;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallTest {
    @Test
    void scalarTakesLiteralsAsMeant() {
        assertThatScalar(Calls.StringLength.class).given("牛奶").returns(2);
        assertThatScalar(Calls.StringLength.class).given(null).returns(null);
        assertThatScalar(Calls.Describe.class).given(10).returns("whole");
        assertThatScalar(Calls.Describe.class).given(1.5).returns("fraction");
        assertThatScalar(Calls.Describe.class).given("2024-01-31").returns("date");
        assertThatScalar(Calls.Describe.class).given(new String[] {"a", "b"}).returns("words");
        assertThatScalar(Calls.Doubled.class).given(1.25).returns(2.5);
        assertThatScalar(Calls.Greeting.class).given("Sam").returns("Sam");
        assertThatScalar(Calls.Mirror.class).given(row(1, 2)).returns(row(-1, 2));
        assertThatScalar(Calls.Mirror.class).given(null).returns(new Calls.Point());
    }

    @Test
    void wrongResultShowsTheCall() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatScalar(Calls.StringLength.class)
                                                .given("😀")
                                                .returns(2)))
                .hasMessage(
                        "StringLength gives a wrong result.\n\n      call: eval(\"😀\")\n  expected: 2\n   but was: 1");
        assertThat(failureOf(() -> assertThatTable(Calls.Split.class).given("a|b").emits("b", "a")))
                .hasMessageEndingWith("but was: [\"a\", \"b\"]");
    }

    @Test
    void tableFunctionEmitsInOrder() {
        assertThatTable(Calls.Split.class).given("a|b").emits("a", "b");
        assertThatTable(Calls.Split.class).given(null).emitsNothing();
        assertThatTable(Calls.Series.class).given(2).emits(row(0, true), row(1, false));
    }

    @Test
    void exceptionCanBeExpected() {
        assertThatScalar(Calls.Initial.class).given("").fails().hasMessage("no first letter");
        assertThatScalar(Calls.AsyncUpper.class).given("boom").fails().hasMessage("no booms");
        assertThat(failureOf(() -> assertThatScalar(Calls.Initial.class).given("ab").fails()))
                .hasMessageStartingWith("Initial does not throw.");
    }

    @Test
    void flinkValidatesFirst() {
        assertThat(failureOf(() -> assertThatScalar(Calls.Misspelt.class).given("a").returns(0)))
                .hasMessageStartingWith("Flink rejects Misspelt")
                .hasMessageContaining("does not implement a method named 'eval'");
        assertThatThrownBy(() -> assertThatScalar(Calls.Split.class).obeysLaws())
                .hasMessage("assertThatScalar cannot check Split. Use assertThatTable.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void jobParametersReachOpenAndMetricsComeBack(boolean onCluster) {
        ScalarAssert scaled = assertThatScalar(Calls.Scaled.class).withJobParameter("factor", "3");
        Outcome outcome =
                (onCluster ? scaled.onCluster() : scaled)
                        .given(2)
                        .returns(6)
                        .hasMetric("scaled.calls", 1)
                        .hasMetric("factor", 3);

        assertThat(failureOf(() -> outcome.hasMetric("scaled.calls", 2)))
                .hasMessageContaining("but was: 1");
        assertThat(failureOf(() -> outcome.hasMetric("alls", 1)))
                .hasMessageStartingWith("There is no metric named alls.");
        outcome.hasMetric("calls", 1);
    }

    @Test
    void scalarRunsOnColumnsAndOnLiterals() {
        assertThat(
                        assertThatScalar(Calls.StringLength.class)
                                .onCluster()
                                .given("it's 牛奶 -- \n`")
                                .returns(13)
                                .passedPlans())
                .containsExactly(Plan.COLUMNS, Plan.LITERALS);
        assertThat(assertThatScalar(Calls.Mirror.class).onCluster().obeysLaws().skippedPlans())
                .containsOnlyKeys(Plan.LITERALS);
        assertThatScalar(Calls.AsyncUpper.class).onCluster().obeysLaws();
    }

    @Test
    void argumentThatMustBeALiteralIsOne() {
        assertThatScalar(Calls.Suffixed.class).onCluster().given("a", "'; --").returns("a'; --");
        assertThatScalar(Calls.Suffixed.class).withConstant(1, "!").obeysLaws();

        assertThat(assertThatScalar(Calls.Suffixed.class).obeysLaws().linesNotRun()).isEmpty();
    }

    @Test
    void tableFunctionRunsUnderBothJoins() {
        assertThat(assertThatTable(Calls.Split.class).onCluster().obeysLaws().passedPlans())
                .containsExactly(Plan.CROSS_JOIN, Plan.LEFT_JOIN);
        assertThatTable(Calls.Series.class).onCluster(Plan.LEFT_JOIN).given(0).emitsNothing();
    }

    @Test
    void exceptionOnTheClusterLeadsWithTheCall() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatScalar(Calls.Initial.class)
                                                .onCluster()
                                                .given("")
                                                .returns("")))
                .hasMessageStartingWith(
                        "[COLUMNS] Initial throws in eval(\"\"): java.lang.IllegalStateException: no first letter\n\nSee ");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatScalar(Calls.CloseThrows.class)
                                                .onCluster()
                                                .given("")
                                                .returns(0)))
                .hasMessageStartingWith(
                        "[COLUMNS] CloseThrows throws in close: java.lang.IllegalStateException: already closed\n\nSee ");
    }

    @Test
    void dataStreamAggregateRunsInThreeWindows() {
        List<Change> readings =
                List.of(insert(row("a", 35.8)), insert(row("a", 32)), insert(row("a", 36.2)));
        assertThatStreamAggregate(StreamAverage.class).given(readings).returns(34.666666666666664);
        assertThat(
                        assertThatStreamAggregate(StreamAverage.class)
                                .onCluster()
                                .obeysLaws()
                                .passedPlans())
                .containsExactly(Plan.TUMBLE, Plan.HOP, Plan.SESSION);

        assertThat(
                        failureOf(
                                () ->
                                        assertThatStreamAggregate(StreamAverage.KeepsOneSide.class)
                                                .onCluster()
                                                .given(readings)
                                                .returns(34.666666666666664)))
                .hasMessageStartingWith("[SESSION]");
    }
}
