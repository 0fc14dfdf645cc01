package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.search.Judge;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.samples.DoubleSum;
import dev.udfkit.testkit.samples.JoinedText;
import dev.udfkit.testkit.verdicts.ArgMaxTies;
import dev.udfkit.testkit.verdicts.ArrivalLog;
import dev.udfkit.testkit.verdicts.BagIsEmpty;
import dev.udfkit.testkit.verdicts.CachedFileName;
import dev.udfkit.testkit.verdicts.EmitWrites;
import dev.udfkit.testkit.verdicts.ExcusedCrash;
import dev.udfkit.testkit.verdicts.HourOf;
import dev.udfkit.testkit.verdicts.MapCounts;
import dev.udfkit.testkit.verdicts.MillisToInstantFixed;
import dev.udfkit.testkit.verdicts.ModeAnyTie;
import dev.udfkit.testkit.verdicts.NaiveVariance;
import dev.udfkit.testkit.verdicts.NextMonthSameDay;
import dev.udfkit.testkit.verdicts.NothingCompared;
import dev.udfkit.testkit.verdicts.NullParse;
import dev.udfkit.testkit.verdicts.OpaqueCount;
import dev.udfkit.testkit.verdicts.PojoStats;
import dev.udfkit.testkit.verdicts.RandomPick;
import dev.udfkit.testkit.verdicts.RowCount;
import dev.udfkit.testkit.verdicts.SafeLog;
import dev.udfkit.testkit.verdicts.SetAsArray;
import dev.udfkit.testkit.verdicts.Shout;
import dev.udfkit.testkit.verdicts.Singleton;
import dev.udfkit.testkit.verdicts.StaticClientClosed;
import dev.udfkit.testkit.verdicts.StdDevIgnoresRetract;
import dev.udfkit.testkit.verdicts.Tally;
import dev.udfkit.testkit.verdicts.TotalWidth;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.flink.table.functions.AggregateFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Functions as people write them, that are easy to misjudge. The labels are model-labelled. */
class VerdictsTest {
    static Stream<Arguments> broken() {
        return Stream.of(
                Arguments.of(
                        assertThatTableAggregate(EmitWrites.class),
                        "[IncrementalEmit] EmitWrites emits updates"),
                Arguments.of(
                        assertThatTableAggregate(EmitWrites.class).orderSensitive(),
                        "[IncrementalEmit]"),
                Arguments.of(
                        assertThatAggregate(ExcusedCrash.class),
                        "[AccumulatorSerialization] ExcusedCrash throws in accumulate"),
                Arguments.of(
                        assertThatScalar(NextMonthSameDay.class),
                        "[ValidInput] NextMonthSameDay throws in eval("),
                Arguments.of(
                        assertThatScalar(NothingCompared.class).ignoring(Law.DETERMINISM, "random"),
                        "[FunctionSerialization]"),
                Arguments.of(
                        assertThatScalar(NullParse.class).withValues(0, "1", null, "2"),
                        "[NullArguments] NullParse throws in eval(NULL)"),
                Arguments.of(
                        assertThatScalar(Shout.class),
                        "[NullArguments] Shout throws in eval(NULL)"),
                Arguments.of(
                        assertThatScalar(StaticClientClosed.class),
                        "[OpenAndClose] StaticClientClosed throws in eval("),
                Arguments.of(
                        assertThatAggregate(TotalWidth.class),
                        "[NullArguments] TotalWidth cannot be called as accumulate((NULL))"),
                Arguments.of(
                        assertThatAggregate(StdDevIgnoresRetract.class)
                                .withValues(0, 1.7e9, 1.7e9 + 86400),
                        "[Retraction]"),
                Arguments.of(
                        assertThatAggregate(DoubleSum.class)
                                .withValues(0, 1.0, Double.POSITIVE_INFINITY),
                        "[Retraction]"));
    }

    @ParameterizedTest
    @MethodSource("broken")
    void brokenFunctionGetsOneFindingOnSeveralSeeds(FunctionAssert<?> assertion, String headline) {
        Reports.onSeeds(
                () ->
                        assertThat(failureOf(assertion::obeysLaws))
                                .hasMessageStartingWith(headline)
                                .hasMessageNotContainingAny(" findings", "testkit.internal"));
    }

    static Stream<FunctionAssert<?>> correct() {
        return Stream.of(
                assertThatScalar(BagIsEmpty.class),
                assertThatScalar(Singleton.class),
                assertThatAggregate(OpaqueCount.class),
                assertThatAggregate(RandomPick.class),
                assertThatAggregate(RowCount.class),
                assertThatAggregate(Tally.class),
                assertThatAggregate(ArrivalLog.class).orderSensitive(),
                assertThatAggregate(ArgMaxTies.class).orderSensitive(),
                assertThatAggregate(ArgMaxTies.class).allowingTies(),
                assertThatAggregate(ModeAnyTie.class).allowingTies(),
                assertThatAggregate(SetAsArray.class).ignoringArrayOrder(),
                assertThatScalar(Shout.class).withoutNulls(0));
    }

    @ParameterizedTest
    @MethodSource("correct")
    void correctFunctionPassesOnSeveralSeeds(FunctionAssert<?> assertion) {
        Reports.onSeeds(() -> assertThat(assertion.obeysLaws().scenarios()).isGreaterThan(1000));
    }

    static Stream<Arguments> inNeedOfASetting() {
        return Stream.of(
                Arguments.of(
                        assertThatAggregate(ArrivalLog.class),
                        ".orderSensitive()",
                        ".allowingTies()"),
                Arguments.of(
                        assertThatAggregate(ArgMaxTies.class),
                        ".allowingTies()",
                        ".ignoringArrayOrder()"),
                Arguments.of(
                        assertThatAggregate(ModeAnyTie.class).orderSensitive(),
                        ".allowingTies()",
                        ".orderSensitive()  //"),
                Arguments.of(
                        assertThatAggregate(SetAsArray.class),
                        ".ignoringArrayOrder()",
                        ".orderSensitive()"),
                Arguments.of(
                        assertThatAggregate(SetAsArray.class).orderSensitive(),
                        ".ignoringArrayOrder()",
                        " findings"),
                Arguments.of(
                        assertThatScalar(CachedFileName.class),
                        ".withCachedFile(\"codes\", ",
                        "[OpenAndClose]"));
    }

    @ParameterizedTest
    @MethodSource("inNeedOfASetting")
    void reportOffersTheSettingThatWorks(
            FunctionAssert<?> assertion, String offered, String absent) {
        assertThat(failureOf(assertion::obeysLaws))
                .hasMessageContaining(offered)
                .hasMessageNotContaining(absent);
    }

    @Test
    void planThatReordersIsNotOfferedASettingThatItRefuses() {
        assertThat(
                        failureOf(
                                assertThatAggregate(ArgMaxTies.class).onCluster(Plan.BATCH)
                                        ::obeysLaws))
                .hasMessageContaining("\n  .allowingTies()")
                .hasMessageNotContainingAny("\n  .orderSensitive()", "state in a field");
        assertThatAggregate(ArgMaxTies.class).allowingTies().onCluster(Plan.BATCH).obeysLaws();
    }

    @Test
    void settingsForOrderStillCatchAFault() {
        assertThat(
                        failureOf(
                                assertThatAggregate(WeightedAvg.EmptyRetract.class).allowingTies()
                                        ::obeysLaws))
                .hasMessageStartingWith("[Retraction]");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(SetAsArray.class)
                                                .ignoringArrayOrder()
                                                .given(insert("a"), insert("b"))
                                                .returns(List.of("a", "a"))))
                .hasMessageContaining("wrong result");
    }

    @Test
    void tieIsNoComparison() {
        Options ties = Options.NONE.with(Options.TIES, true);
        Scenario twoRows =
                Scenario.inserting(List.of(new Struct(List.of("a")), new Struct(List.of("b"))));
        try (Session<?> session = Session.of(Targets.of(JoinedText.class, ties), ties, List.of())) {
            Judge judge = new Judge(session);
            assertThat(judge.isResultOf(twoRows, session.plain(twoRows)).passes()).isTrue();
            assertThat(judge.isResultOf(twoRows, "neither").outcome())
                    .isEqualTo(Verdict.Outcome.UNDECIDED);
        }
    }

    @Test
    void largeValuesExcuseNoWrongResult() {
        List<Change> retracted =
                List.of(insert(1.7e9), insert(1.7e9 + 86400), delete(1.7e9 + 86400));
        List<Change> infinite =
                List.of(
                        insert(1.0),
                        insert(Double.POSITIVE_INFINITY),
                        delete(Double.POSITIVE_INFINITY));
        for (Plan[] plans : new Plan[][] {null, {Plan.GROUP_BY_UPDATING}}) {
            UnaryOperator<AggregateAssert> where =
                    check -> plans == null ? check : check.onCluster(plans);
            assertThat(
                            failureOf(
                                    () ->
                                            where.apply(
                                                            assertThatAggregate(
                                                                    StdDevIgnoresRetract.class))
                                                    .given(retracted)
                                                    .returns(0.0)))
                    .hasMessageContaining("but was: 43200.0");
            assertThat(
                            failureOf(
                                    () ->
                                            where.apply(assertThatAggregate(DoubleSum.class))
                                                    .given(infinite)
                                                    .returns(1.0)))
                    .hasMessageContaining("but was: NaN");
        }
    }

    @Test
    void referenceIsHeldToAFixedBound() {
        Function<Rows, Double> exact =
                rows -> {
                    double[] offsets =
                            rows.values(0, Double.class)
                                    .mapToDouble(value -> value - 1.7e9)
                                    .toArray();
                    double mean = Arrays.stream(offsets).average().orElse(0);
                    return offsets.length == 0
                            ? null
                            : Arrays.stream(offsets).map(offset -> Math.pow(offset - mean, 2)).sum()
                                    / offsets.length;
                };
        AggregateAssert variance =
                assertThatAggregate(NaiveVariance.class)
                        .withValues(0, 1.7e9, 1.7e9 + 1, 1.7e9 + 2, 1.7e9 + 5)
                        .withReference(exact);

        assertThat(failureOf(variance::obeysLaws))
                .hasMessageContaining("[Reference] NaiveVariance disagrees");
        variance.withTolerance(1e6).obeysLaws();
        assertThatAggregate(DoubleSum.class)
                .withReference(
                        rows -> rows.values(0, Double.class).reduce(Double::sum).orElse(null))
                .obeysLaws();
    }

    @Test
    void lawThatComparedNothingHasNotPassed() {
        LawReport report = assertThatAggregate(RandomPick.class).obeysLaws();

        assertThat(report.passedLaws())
                .contains(Law.VALID_INPUT)
                .doesNotContain(Law.ORDER_INDEPENDENCE, Law.FUNCTION_SERIALIZATION);
        assertThat(report.skippedLaws().get(Law.ORDER_INDEPENDENCE)).contains("not deterministic");
    }

    @Test
    void retractIsCheckedInTheOverloadsThatHaveIt() {
        assertThat(assertThatAggregate(RowCount.class).obeysLaws().passedLaws())
                .contains(Law.RETRACTION);
        assertThat(assertThatAggregate(Tally.class).obeysLaws().toString())
                .contains("no retract method for (STRING)");
        assertThatAggregate(Tally.class).given(insert("ab")).returns(2);
        assertThat(failureOf(assertThatAggregate(Tally.class).mustRetract()::obeysLaws))
                .hasMessageStartingWith("Tally(STRING) must retract");
    }

    @Test
    void signatureThatNoQueryCanPlanFailsInMemory() {
        assertThat(failureOf(assertThatScalar(HourOf.class)::obeysLaws))
                .hasMessageContainingAll("no query can call it", "TIME(9)");
        assertThat(failureOf(() -> assertThatScalar(HourOf.class).given("12:00:00").returns(12)))
                .hasMessageContaining("no query can call it");
    }

    @Test
    void plannerHasTheLastWordOnADoubtfulType() {
        assertThatScalar(Calls.Identity.class)
                .withArgumentTypes("TIME(3)")
                .given("12:00:00")
                .returns("12:00:00");
    }

    @Test
    void functionWithADataViewIsToldOfTheOverThatItCannotServe() {
        assertThat(assertThatAggregate(ModeAnyTie.class).allowingTies().obeysLaws().toString())
                .contains("OVER that is not ordered by time");
    }

    @Test
    void planThatFlinkCannotMakeForTheResultIsSkipped() {
        Stream.of(assertThatAggregate(MapCounts.class), assertThatAggregate(PojoStats.class))
                .forEach(
                        check ->
                                assertThat(failureOf(check.onCluster(Plan.TABLE_API)::obeysLaws))
                                        .hasMessageContaining(
                                                "cannot run in this plan: Flink cannot plan it"));
    }

    @Test
    void literalThatFlinkSpoilsIsNoFaultOfTheFunction() {
        Stream.of(assertThatScalar(SafeLog.class), assertThatScalar(MillisToInstantFixed.class))
                .forEach(
                        check ->
                                assertThat(check.onCluster().obeysLaws().passedPlans())
                                        .contains(Plan.COLUMNS, Plan.LITERALS));
        assertThat(
                        assertThatScalar(MillisToInstantFixed.class)
                                .onCluster()
                                .given(Long.MIN_VALUE)
                                .returns(Instant.ofEpochMilli(Long.MIN_VALUE))
                                .skippedPlans()
                                .get(Plan.LITERALS))
                .contains("folding");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(classes = {MapCounts.class, PojoStats.class})
    void resultOfAnyTypePassesInTheOtherPlans(Class<? extends AggregateFunction<?, ?>> function) {
        assertThat(assertThatAggregate(function).onCluster().obeysLaws().skippedPlans())
                .containsKey(Plan.TABLE_API)
                .doesNotContainKey(Plan.BATCH);
    }
}
