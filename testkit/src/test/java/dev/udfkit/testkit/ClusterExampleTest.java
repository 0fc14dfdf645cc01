package dev.udfkit.testkit;

import static dev.udfkit.testkit.AggregateExampleTest.WITH_UPDATE;
import static dev.udfkit.testkit.Reports.assertMatchesFile;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.fixtures.Faulty;
import dev.udfkit.testkit.fixtures.Unusual;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.samples.JoinedText;
import dev.udfkit.testkit.samples.PeakValue;
import dev.udfkit.testkit.samples.RunningMedian;
import dev.udfkit.testkit.samples.TotalLength;
import dev.udfkit.testkit.samples.UniqueVisitors;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ClusterExampleTest {
    static Stream<Arguments> classicFaults() {
        return Stream.of(
                Arguments.of(WeightedAvg.EmptyRetract.class, Plan.GROUP_BY_UPDATING),
                Arguments.of(WeightedAvg.RetractIgnoresEmpty.class, Plan.TWO_PHASE_1),
                Arguments.of(WeightedAvg.EmptyMerge.class, Plan.TWO_PHASE_1),
                Arguments.of(WeightedAvg.MergeOverwrites.class, Plan.TWO_PHASE_1),
                Arguments.of(WeightedAvg.MergeSkipsZero.class, Plan.TWO_PHASE_2));
    }

    @ParameterizedTest
    @MethodSource("classicFaults")
    void oneExampleFailsEachClassicFault(Class<? extends WeightedAvg> function, Plan plan) {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(function)
                                                .onCluster()
                                                .given(WITH_UPDATE)
                                                .returns(32)))
                .hasMessageStartingWith(
                        "[" + plan + "] " + function.getSimpleName() + " gives a wrong result");
    }

    @Test
    void failureLeadsWithPlanRowsExpectedAndActual() {
        assertMatchesFile(
                "cluster",
                failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.MergeSkipsZero.class)
                                                .onCluster(Plan.TWO_PHASE_2)
                                                .given(WITH_UPDATE)
                                                .returns(32))
                        .getMessage());
    }

    @Test
    void exceptionLeadsWithMethodAndRowAndLeavesTheClusterFit() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.RetractThrows.class)
                                                .onCluster(Plan.TWO_PHASE_1)
                                                .given(WITH_UPDATE)
                                                .returns(32)))
                .hasMessageStartingWith(
                        "[TWO_PHASE_1] RetractThrows throws in retract(20, 2): java.lang.IllegalArgumentException: nothing to retract")
                .hasCauseExactlyInstanceOf(IllegalArgumentException.class);

        assertThatAggregate(WeightedAvg.class)
                .onCluster(Plan.TWO_PHASE_1)
                .given(WITH_UPDATE)
                .returns(32);
    }

    @Test
    void exceptionNamesItsRowInTheTableApiToo() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(TotalLength.class)
                                                .onCluster(Plan.TABLE_API)
                                                .given(insert("a"), insert(null))
                                                .returns(1)))
                .hasMessageStartingWith(
                        "[TABLE_API] TotalLength throws in accumulate(NULL): java.lang.NullPointerException");
    }

    @Test
    void planThatCannotBeServedFailsWhenNamed() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(PeakValue.class)
                                                .onCluster(Plan.HOP)
                                                .given(insert(1), insert(2))
                                                .returns(2)))
                .hasMessage("[HOP] PeakValue cannot run in this plan: it has no merge method.");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.class)
                                                .onCluster(Plan.GROUP_BY_UPDATING)
                                                .given(insert(1, 1))
                                                .returns(1)))
                .hasMessageEndingWith("the rows have no delete or update.");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.class)
                                                .onCluster(Plan.SESSION)
                                                .given(insert(1, 1), insert(1, 1))
                                                .returns(1)))
                .hasMessageEndingWith("it needs at least 3 surviving rows.");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.class)
                                                .onCluster(Plan.LEFT_JOIN)
                                                .given(insert(1, 1))
                                                .returns(1)))
                .hasMessageEndingWith("that plan is for another kind of function.");
    }

    @Test
    void wrongExpectationFailsEvenInAPlanThatNeverHoldsAllRows() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.class)
                                                .onCluster(Plan.OVER_ROWS)
                                                .given(WITH_UPDATE)
                                                .returns(33)))
                .hasMessageContaining("expected: 33");
    }

    @Test
    void correctAggregatePassesInEveryPlanAndEndsWithATable() {
        String printed =
                Printed.by(
                        () ->
                                assertThat(
                                                assertThatAggregate(WeightedAvg.class)
                                                        .onCluster()
                                                        .given(WITH_UPDATE)
                                                        .returns(32)
                                                        .passedPlans())
                                        .isEqualTo(EnumSet.range(Plan.GROUP_BY, Plan.SAVEPOINT)));

        // The first line has Flink's version, and parallel tasks merge in no fixed order.
        assertMatchesFile(
                "plans",
                printed.lines()
                        .skip(1)
                        .filter(line -> !line.contains("TWO_PHASE_PARALLEL"))
                        .collect(joining("\n")));
    }

    @Test
    void groupWithoutRowsRunsUnderAFilter() {
        Outcome outcome = assertThatAggregate(WeightedAvg.class).onCluster().given().returns(null);

        assertThat(outcome.passedPlans()).containsExactly(Plan.FILTER);
        assertThat(outcome.skippedPlans())
                .containsEntry(Plan.GROUP_BY, "it needs at least 1 surviving row");
    }

    @Test
    void planThatReordersSuggestsTheDeclaration() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(JoinedText.class)
                                                .onCluster(Plan.HOP)
                                                .given(insert("a"), insert("b"))
                                                .returns("a|b")))
                .hasMessageContaining("say orderSensitive().\n\nSee docs/cluster.md#");
    }

    @Test
    void stateInTheFunctionIsPointedOut() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(UniqueVisitors.class)
                                                .onCluster()
                                                .given(insert("a"))
                                                .returns(1)))
                .hasMessageContaining("only in a job with other groups");
    }

    @Test
    void argumentsMayBePrimitiveRawOrAbsent() {
        assertThatAggregate(Unusual.CountAbove.class)
                .onCluster(Plan.GROUP_BY, Plan.TABLE_API)
                .given(insert(4, 5), insert(6, 5))
                .returns(1);
        assertThatAggregate(Unusual.CountBits.class)
                .onCluster(Plan.GROUP_BY)
                .given(insert(BitSet.valueOf(new long[] {7})))
                .returns(3);
        assertThatAggregate(Unusual.CountRows.class)
                .onCluster(Plan.GROUP_BY_UPDATING)
                .given(insert(), insert(), delete())
                .returns(1);
    }

    @Test
    void tableAggregateRunsInFlatAggregate() {
        Outcome outcome =
                assertThatTableAggregate(Unusual.TopTwo.class)
                        .onCluster()
                        .given(insert(1), insert(7), insert(5), insert(3), delete(7))
                        .emits(row(1, 5), row(2, 3));

        assertThat(outcome.passedPlans())
                .contains(
                        Plan.GROUP_BY_UPDATING,
                        Plan.LEGACY_HOP,
                        Plan.LEGACY_SESSION,
                        Plan.ROCKSDB,
                        Plan.SAVEPOINT);
    }

    @Test
    void generatedScenariosAreShrunkOnTheCluster() {
        String report =
                failureOf(
                                () ->
                                        assertThatAggregate(RunningMedian.class)
                                                .onCluster(Plan.TWO_PHASE_1)
                                                .obeysLaws())
                        .getMessage();
        assertThat(report).startsWith("[RetractionBeforeMerge]");
        assertMatchesFile("cluster-laws", report.substring(report.indexOf("[TWO_PHASE_1]")));
    }

    /** The model's claim about results that share an array or a map, confirmed by a real job. */
    @Test
    void sharedResultSwallowsUpdates() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(Faulty.SharedHistogram.class)
                                                .onCluster(Plan.GROUP_BY)
                                                .given(insert(true), insert(true))
                                                .returns(List.of(0, 2))))
                .hasMessageContaining("but was: [0, 1]");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(Faulty.SharedCounts.class)
                                                .onCluster(Plan.GROUP_BY)
                                                .given(insert(7), insert(7))
                                                .returns(Map.of(7, 2))))
                .hasMessageContaining("but was: {7=1}");
    }
}
