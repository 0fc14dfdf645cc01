package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.assertMatchesFile;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatStreamAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.fixtures.Faulty;
import dev.udfkit.testkit.fixtures.Statistics;
import dev.udfkit.testkit.fixtures.StreamAverage;
import dev.udfkit.testkit.fixtures.Unusual;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.samples.DoubleSum;
import dev.udfkit.testkit.samples.JoinedText;
import dev.udfkit.testkit.samples.LowerQuartile;
import dev.udfkit.testkit.samples.PeakValue;
import dev.udfkit.testkit.samples.RunningMedian;
import dev.udfkit.testkit.samples.TotalLength;
import java.time.Duration;
import java.util.BitSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LawsTest {

    static Stream<Arguments> subtleFaults() {
        return Stream.of(
                Arguments.of(
                        assertThatAggregate(WeightedAvg.RetractIgnoresEmpty.class),
                        Law.RETRACTION_BEFORE_MERGE),
                Arguments.of(
                        assertThatAggregate(WeightedAvg.RetractThrows.class),
                        Law.RETRACTION_BEFORE_MERGE),
                Arguments.of(
                        assertThatAggregate(WeightedAvg.MergeSkipsZero.class),
                        Law.RETRACTION_BEFORE_MERGE),
                Arguments.of(
                        assertThatAggregate(Statistics.RetractingDeviation.class),
                        Law.RETRACTION_BEFORE_MERGE),
                Arguments.of(assertThatAggregate(WeightedAvg.MergeReadsFirstOnly.class), Law.MERGE),
                Arguments.of(assertThatAggregate(WeightedAvg.MergeReadsTwice.class), Law.MERGE),
                Arguments.of(
                        assertThatAggregate(WeightedAvg.MergeEmptiesOther.class),
                        Law.MERGE_LEAVES_OTHER_SIDE),
                Arguments.of(assertThatAggregate(Faulty.StaleCache.class), Law.PURE_GET_VALUE),
                Arguments.of(assertThatAggregate(Faulty.SharedCounts.class), Law.STABLE_RESULT),
                Arguments.of(
                        assertThatAggregate(Faulty.DistinctHashes.class)
                                .withReference(
                                        rows -> rows.values(0, String.class).distinct().count()),
                        Law.REFERENCE),
                Arguments.of(assertThatAggregate(Faulty.MaxFromTopTen.class), Law.RETRACTION),
                Arguments.of(assertThatAggregate(Faulty.ErrorCount.class), Law.RETRACTION),
                Arguments.of(assertThatAggregate(Faulty.ListSize.class), Law.RETRACTION),
                Arguments.of(assertThatAggregate(Faulty.CappedCount.class), Law.RETRACTION),
                Arguments.of(
                        assertThatAggregate(Faulty.LargestBlob.class), Law.UNTOUCHED_ARGUMENTS),
                Arguments.of(
                        assertThatAggregate(Faulty.CountsInNanos.class),
                        Law.ACCUMULATOR_SERIALIZATION),
                Arguments.of(
                        assertThatAggregate(Faulty.FirstKey.class).orderSensitive(),
                        Law.DATA_VIEWS),
                Arguments.of(assertThatAggregate(Faulty.ReplacesView.class), Law.DATA_VIEWS),
                Arguments.of(assertThatScalar(Calls.SortsInPlace.class), Law.UNTOUCHED_ARGUMENTS),
                Arguments.of(assertThatScalar(Calls.Doubled.class), Law.RESULT_TYPE),
                Arguments.of(assertThatScalar(Calls.CloseThrows.class), Law.OPEN_AND_CLOSE),
                Arguments.of(assertThatTable(Calls.WrongFieldClass.class), Law.RESULT_TYPE),
                Arguments.of(
                        assertThatStreamAggregate(StreamAverage.KeepsOneSide.class), Law.MERGE),
                Arguments.of(
                        assertThatStreamAggregate(StreamAverage.MergesToNull.class), Law.MERGE));
    }

    @ParameterizedTest
    @MethodSource("subtleFaults")
    void faultBreaksItsLawOnSeveralSeeds(FunctionAssert<?> assertion, Law law) {
        Reports.onSeeds(
                () ->
                        assertThat(failureOf(assertion::obeysLaws))
                                .hasMessageStartingWith("[" + law + "] "));
    }

    static Stream<FunctionAssert<?>> correctFunctions() {
        return Stream.of(
                assertThatAggregate(WeightedAvg.class).mustRetract().mustMerge(),
                assertThatAggregate(Statistics.Variance.class),
                assertThatAggregate(Statistics.Skewness.class),
                assertThatAggregate(Statistics.FloatMean.class),
                assertThatAggregate(Statistics.GeometricMean.class),
                assertThatAggregate(Statistics.StandardDeviation.class)
                        .withReference(LawsTest::standardDeviation),
                assertThatAggregate(Statistics.RetractingDeviation.class)
                        .ignoring(Law.RETRACTION_BEFORE_MERGE, "never runs in two phases"),
                assertThatAggregate(DoubleSum.class).withValues(0, 0.1, 0.2, 1e15, -1e-9),
                assertThatAggregate(Unusual.ExactSum.class),
                assertThatAggregate(Unusual.CountRows.class),
                assertThatAggregate(Unusual.CountNulls.class),
                assertThatAggregate(Unusual.CountArguments.class),
                assertThatAggregate(Unusual.CountAbove.class).withConstant(1, 5),
                assertThatAggregate(Unusual.Concatenation.class).orderSensitive(),
                assertThatTableAggregate(Unusual.TopTwo.class),
                assertThatStreamAggregate(StreamAverage.class),
                assertThatScalar(Calls.StringLength.class),
                assertThatScalar(Calls.Describe.class),
                assertThatScalar(Calls.Mirror.class),
                assertThatScalar(Calls.StopsThreads.class),
                assertThatScalar(Calls.HonestAlternating.class),
                assertThatScalar(Calls.AsyncUpper.class),
                assertThatTable(Calls.Split.class),
                assertThatTable(Calls.Series.class));
    }

    @ParameterizedTest
    @MethodSource("correctFunctions")
    void correctFunctionRaisesNoAlarmOnSeveralSeeds(FunctionAssert<?> assertion) {
        Reports.onSeeds(
                () -> assertThat(assertion.obeysLaws().scenarios()).isGreaterThanOrEqualTo(2000));
    }

    @Test
    void everyOverloadIsChecked() {
        assertThat(failureOf(() -> assertThatAggregate(Unusual.Overloaded.class).obeysLaws()))
                .hasMessageStartingWith(
                        "[NullArguments] Overloaded(STRING) throws in accumulate(NULL)");
    }

    @Test
    void lawsThatDoNotApplyAreReportedAsSkipped() {
        LawReport report =
                assertThatAggregate(WeightedAvg.RetractUnsupported.class)
                        .ignoring(Law.ORDER_INDEPENDENCE, "just to see")
                        .obeysLaws();

        assertThat(report.passedLaws())
                .contains(Law.MERGE)
                .doesNotContainAnyElementsOf(report.skippedLaws().keySet());
        assertThat(report.skippedLaws())
                .containsEntry(Law.RETRACTION, "its retract method says that it is unsupported")
                .containsEntry(Law.ORDER_INDEPENDENCE, "ignored: just to see");
        assertMatchesFile(
                "laws-passed", assertThatAggregate(WeightedAvg.class).obeysLaws().toString());
    }

    @Test
    void testCanDemandRetractAndMerge() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(LowerQuartile.class)
                                                .mustRetract()
                                                .obeysLaws()))
                .hasMessageStartingWith(
                        "LowerQuartile must retract, but it has no retract method.");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(PeakValue.class)
                                                .mustMerge()
                                                .given(insert(1))
                                                .returns(1)))
                .hasMessage("PeakValue must merge, but it has no merge method.");
    }

    @Test
    void ignoredLawNeedsAReasonAndSparesTheOthers() {
        assertThatThrownBy(
                        () ->
                                assertThatAggregate(TotalLength.class)
                                        .ignoring(Law.NULL_ARGUMENTS, " "))
                .hasMessage("Say why NullArguments does not have to hold.");

        assertThat(
                        assertThatAggregate(TotalLength.class)
                                .ignoring(Law.NULL_ARGUMENTS, "the column is NOT NULL")
                                .obeysLaws()
                                .passedLaws())
                .contains(Law.MERGE);
        assertThat(
                        assertThatAggregate(PeakValue.class)
                                .ignoring(Law.RETRACTION, "values are unique")
                                .obeysLaws()
                                .passedLaws())
                .contains(Law.ACCUMULATOR_SERIALIZATION);
    }

    @Test
    void functionThatRefusesEverythingAsksForValues() {
        assertThat(failureOf(() -> assertThatAggregate(Unusual.CountSigned.class).obeysLaws()))
                .hasMessageContaining("too few to check it")
                .hasMessageContaining(".withSamples(0, ");

        assertThatAggregate(Unusual.CountSigned.class)
                .withGenerator(0, random -> Unusual.signed("n" + random.nextInt(9)))
                .obeysLaws();
    }

    @Test
    void aggregateThatIgnoresEverythingAsksForValues() {
        assertThat(failureOf(() -> assertThatAggregate(Unusual.CountIfSigned.class).obeysLaws()))
                .hasMessageStartingWith(
                        "The check of CountIfSigned is inconclusive: every group gave 0.");

        assertThatAggregate(Unusual.CountIfSigned.class)
                .withValues(0, Unusual.signed("a"), null, "nowhere")
                .obeysLaws();
    }

    @Test
    void uuidsAndPostcodesNeedNoValues() {
        assertThatAggregate(Unusual.CountUuids.class).obeysLaws();
        assertThatAggregate(Unusual.CountPostcodes.class).obeysLaws();
    }

    @Test
    void rawArgumentNeedsValues() {
        assertThat(failureOf(() -> assertThatAggregate(Unusual.CountBits.class).obeysLaws()))
                .hasMessageContaining(
                        "RAW values of that class cannot be generated. Supply them with .withValues(0,");

        assertThatAggregate(Unusual.CountBits.class)
                .withGenerator(0, random -> BitSet.valueOf(new long[] {random.nextInt(8)}))
                .obeysLaws();
    }

    @Test
    void settingsThatFitNothingAreRefused() {
        assertThatThrownBy(
                        () -> assertThatAggregate(WeightedAvg.class).withConstant(2, 1).obeysLaws())
                .hasMessage("WeightedAvg has no argument 2. It takes 2, counted from 0.");
        assertThatThrownBy(
                        () ->
                                assertThatAggregate(WeightedAvg.class)
                                        .withValues(0, "a", "b")
                                        .obeysLaws())
                .hasMessageContaining("does not fit BIGINT");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.class)
                                                .withReference(rows -> "text")
                                                .obeysLaws()))
                .hasMessageContaining(
                        "the reference's result \"text\" (String) does not fit BIGINT");
        Reports.withProperty(
                "udfkit.scenarios",
                "many",
                () ->
                        assertThatThrownBy(() -> assertThatAggregate(WeightedAvg.class).obeysLaws())
                                .hasMessage(
                                        "-Dudfkit.scenarios must be a whole number, but is 'many'."));
    }

    @Test
    void comparisonCanBeReplaced() {
        assertThatAggregate(JoinedText.class)
                .comparingWith(
                        (String expected, String actual) -> expected.length() == actual.length())
                .obeysLaws();

        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(Statistics.StandardDeviation.class)
                                                .comparingWith(Double::equals)
                                                .obeysLaws()))
                .hasMessageStartingWith("[OrderIndependence]");
    }

    @Test
    void propertiesChangeSeedAndCount() {
        Supplier<String> report =
                () ->
                        failureOf(() -> assertThatAggregate(RunningMedian.class).obeysLaws())
                                .getMessage();
        assertThat(report.get()).isEqualTo(report.get()).endsWith("-Dudfkit.seed=7919");
        Reports.withProperty(
                "udfkit.seed", 5, () -> assertThat(report.get()).endsWith("-Dudfkit.seed=5"));
        Reports.withProperty(
                "udfkit.scenarios",
                100,
                () ->
                        assertThat(assertThatAggregate(WeightedAvg.class).obeysLaws().scenarios())
                                .isBetween(100L, 250L));
    }

    @Test
    void functionThatNeverReturnsEndsInATimeoutWithItsScenario() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.Hangs.class)
                                                .withTimeout(Duration.ofSeconds(2))
                                                .obeysLaws()))
                .hasMessageContaining("Hangs did not return within 2 s.")
                .hasMessageContaining("accumulate(7, ");
    }

    private static Double standardDeviation(Rows rows) {
        double mean =
                rows.values(0, Long.class)
                        .mapToDouble(Long::doubleValue)
                        .average()
                        .orElse(Double.NaN);
        return Double.isNaN(mean)
                ? null
                : Math.sqrt(
                        rows.values(0, Long.class)
                                .mapToDouble(value -> Math.pow(value.doubleValue() - mean, 2))
                                .average()
                                .orElseThrow());
    }
}
