package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.udfkit.testkit.fixtures.Unusual;
import dev.udfkit.testkit.reach.Events;
import dev.udfkit.testkit.reach.Groups;
import dev.udfkit.testkit.reach.Parsers;
import dev.udfkit.testkit.reach.Quiet;
import dev.udfkit.testkit.reach.Rarities;
import dev.udfkit.testkit.reach.Wrapping;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.util.InstantiationUtil;
import org.jacoco.agent.rt.RT;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With no settings, the laws reach the code that matters. The labels are model-labelled. */
@Tag("slow")
class ReachTest {
    static Stream<Arguments> broken() {
        return Stream.of(
                arguments(Parsers.MonthLetter.class, Law.VALID_INPUT, "-12-"),
                arguments(Parsers.HourOfAccessLog.class, Law.VALID_INPUT, ":00:"),
                arguments(Parsers.CountWithoutBots.class, Law.RETRACTION, "bot/"),
                arguments(Parsers.RefundReason.class, Law.VALID_INPUT, "REFUNDED"),
                arguments(Parsers.ClassOfAddress.class, Law.VALID_INPUT, "IndexOutOfBounds"),
                arguments(Parsers.Campaign.class, Law.VALID_INPUT, "utm_campaign"),
                arguments(Parsers.RateOfCountry.class, Law.VALID_INPUT, "HKG"),
                arguments(Events.LotsOfATrade.class, Law.VALID_INPUT, "/ by zero"),
                arguments(Rarities.AbsHashBucket.class, Law.VALID_INPUT, "IndexOutOfBounds"),
                arguments(Rarities.DayOfYearSlots.class, Law.VALID_INPUT, "-12-31"),
                arguments(Rarities.OffsetInNewYork.class, Law.VALID_INPUT, "T02:"),
                arguments(Rarities.Teaser.class, Law.RESULT_TYPE, "half a surrogate pair"),
                arguments(Rarities.MaskedEmail.class, Law.RESULT_TYPE, "half a surrogate pair"),
                arguments(Rarities.AsText.class, Law.DETERMINISM, ".withArgumentTypes(\"BIGINT\")"),
                arguments(Rarities.LongestElement.class, Law.NULL_ARGUMENTS, "eval([NULL])"),
                arguments(Rarities.FirstOfRawList.class, Law.VALID_INPUT, "eval([])"),
                arguments(Rarities.FourthCallDiffers.class, Law.DETERMINISM, "\n  4     eval"),
                arguments(Rarities.LengthWithCache.class, Law.DETERMINISM, "but was"),
                arguments(Groups.BoxedCountEquals.class, Law.RETRACTION, "\n  256 "),
                arguments(Groups.CompactAt256.class, Law.MERGE, "(252 more)"),
                arguments(Groups.CompactAt10000.class, Law.MERGE, "(9,996 more)"),
                arguments(Groups.KeepsItsOwnBits.class, Law.MERGE, "but was"),
                arguments(Groups.SumIsZeroMeansEmpty.class, Law.RETRACTION, "no rows remain"),
                arguments(Groups.HighestBalance.class, Law.START_VALUES, "expected: -3000000000"));
    }

    @ParameterizedTest
    @MethodSource("broken")
    void faultIsFound(Class<?> function, Law law, String evidence) {
        Reports.onSeeds(
                () ->
                        assertThat(failureOf(assertion(function)::obeysLaws))
                                .hasMessageStartingWith("[" + law + "] " + function.getSimpleName())
                                .hasMessageContaining(evidence));
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                Parsers.QuarterOfText.class,
                Parsers.ItemsOfOrder.class,
                Parsers.CityOfUser.class,
                Parsers.PriceInXml.class,
                Events.OrderTotal.class,
                Events.Purchase.class,
                Events.Visits.class,
                Parsers.TotalOfRecord.class,
                Parsers.UserOfBasicAuth.class,
                Parsers.SubjectOfToken.class,
                Parsers.MillisOfUnit.class,
                Parsers.PackedPairSum.class,
                Parsers.WidthOfImage.class,
                Rarities.TeaserByCodePoints.class,
                Rarities.FieldOfRow.class,
                Rarities.DistinctInBag.class,
                Rarities.RawSetSize.class,
                Rarities.LastArgument.class,
                Rarities.BucketOf.class,
                Rarities.Repeat.class,
                Rarities.DiceTotal.class,
                Rarities.IsPrime.class,
                Rarities.BusinessDays.class,
                Rarities.CellsOnTheDiagonals.class,
                Rarities.PolynomialHash.class,
                Groups.CompactsRightly.class,
                Groups.LinearCounter.class,
                Groups.HighestGain.class
            })
    void correctFunctionPassesWithAllItsLinesRun(Class<?> function) {
        Reports.onSeeds(
                () -> {
                    LawReport report = assertion(function).obeysLaws();

                    assertThat(report.linesRun()).isPositive();
                    assertThat(report.linesNotRun()).isEmpty();
                    assertThat(report.advice()).doesNotContainKey(Advice.WRAP_AROUND);
                });
    }

    @Test
    void largeFailurePrintsAsASummary() {
        Reports.assertMatchesFile(
                "large-group",
                failureOf(assertion(Groups.CompactAt10000.class)::obeysLaws).getMessage());
    }

    @Test
    void largeGroupsDrawFromTheTestsGenerator() {
        assertThat(
                        failureOf(
                                assertion(Groups.KeepsItsOwnBits.class)
                                                .withGenerator(0, Random::nextLong)
                                        ::obeysLaws))
                .hasMessageStartingWith("[Merge] ");
    }

    @Test
    void searchIsTheSameBesideJacocoAndADebugger(@TempDir Path folder)
            throws IOException, InterruptedException {
        Path agent =
                Path.of(RT.class.getProtectionDomain().getCodeSource().getLocation().getPath());
        Path counts = folder.resolve("jacoco.exec");
        Process child =
                Reports.java(
                                ReachTest.class,
                                "-javaagent:"
                                        + agent
                                        + "=includes=*.reach.*,inclnolocationclasses=true,destfile="
                                        + counts,
                                "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0")
                        .start();

        assertThat(child.getInputStream())
                .asString(StandardCharsets.UTF_8)
                .contains(assertion(Parsers.TotalOfRecord.class).obeysLaws().toString());
        assertThat(child.waitFor()).isZero();
        assertThat(Files.readString(counts, StandardCharsets.ISO_8859_1)).contains("TotalOfRecord");
    }

    public static void main(String[] arguments) {
        assertion(Parsers.TotalOfRecord.class).obeysLaws();
    }

    @Test
    void searchRepeatsExactly() {
        Supplier<String> report =
                () -> assertion(Parsers.TotalOfRecord.class).obeysLaws().toString();

        assertThat(report.get()).isEqualTo(report.get());
    }

    @Test
    void samplesAreVaried() {
        assertThat(failureOf(assertion(Parsers.KindOfPacket.class)::obeysLaws))
                .hasMessageContaining("inconclusive", ".withSamples(0, ");
        Reports.onSeeds(
                () ->
                        assertThat(
                                        failureOf(
                                                assertion(Parsers.KindOfPacket.class)
                                                                .withSamples(
                                                                        0,
                                                                        Parsers.KindOfPacket.packet(
                                                                                1))
                                                        ::obeysLaws))
                                .hasMessageStartingWith("[ValidInput] ")
                                .hasMessageContaining("03')"));
    }

    @Test
    void reportSaysWhichArgumentsWereKeptSmall() {
        assertThat(assertion(Rarities.Repeat.class).obeysLaws().toString())
                .containsPattern("argument 1 stayed within [\\d,]{1,6}, ");
        assertThat(assertion(Rarities.BucketOf.class).obeysLaws().toString())
                .contains("argument 1 stayed above 0");
    }

    @Test
    void loopThatSuddenlyNeverEndsIsNotTakenForACount() {
        assertThat(
                        failureOf(
                                assertion(Rarities.NextPowerOfTwo.class)
                                                .withTimeout(Duration.ofSeconds(2))
                                        ::obeysLaws))
                .hasMessageContaining("NextPowerOfTwo did not return within 2 s");
    }

    @Test
    void estimateIsHeldToItsStatedError() {
        AggregateAssert counter =
                assertThatAggregate(Groups.LinearCounter.class)
                        .withReference(rows -> rows.values(0, Long.class).distinct().count());

        assertThat(failureOf(counter::obeysLaws))
                .hasMessageContaining("[Reference] ")
                .hasMessageContaining(".withRelativeError(0.05)");
        assertThat(
                        failureOf(
                                assertThatAggregate(Groups.KeepsItsOwnBits.class)
                                                .withRelativeError(0.05)
                                        ::obeysLaws))
                .hasMessageStartingWith("[Merge] ");
    }

    @Test
    void settingsOfTheManualWork() {
        assertThatScalar(Quiet.WithoutSignature.class)
                .withSamples(0, Unusual.signed("alice"), Unusual.signed("bob"))
                .obeysLaws();

        assertThatAggregate(Groups.LinearCounter.class)
                .withReference(rows -> rows.values(0, Long.class).distinct().count())
                .withRelativeError(0.05)
                .obeysLaws();

        LawReport report = assertThatScalar(Parsers.CityOfUser.class).obeysLaws();
        assertThat(report.linesNotRun()).isEmpty();

        assertThatScalar(Rarities.Midpoint.class)
                .ignoring(Advice.WRAP_AROUND, "both are percentages")
                .failingOn()
                .obeysLaws();
    }

    @Test
    void relativeErrorNeedsAShareAndANumber() {
        assertThatThrownBy(
                        () ->
                                assertThatScalar(Rarities.Midpoint.class)
                                        .withRelativeError(5)
                                        .obeysLaws())
                .hasMessageContaining("as 0.05 is for 5%");
        assertThatThrownBy(
                        () ->
                                assertThatScalar(Rarities.Repeat.class)
                                        .withRelativeError(0.1)
                                        .obeysLaws())
                .hasMessageContaining("holds no number");
    }

    @Test
    void arithmeticThatWrapsIsAdviceWithItsLine() {
        Reports.onSeeds(
                () -> {
                    for (Class<?> function :
                            List.of(
                                    Rarities.Midpoint.class,
                                    Wrapping.Advised.DaysOfMonths.class,
                                    Wrapping.Advised.ProductModulo.class,
                                    Wrapping.Advised.ParsedSeconds.class)) {
                        assertThat(assertion(function).obeysLaws().advice().get(Advice.WRAP_AROUND))
                                .singleElement()
                                .asString()
                                .containsPattern(
                                        "^\\w+\\.java:\\d+ computes .* as an int, which wraps around");
                    }
                });
        Reports.assertMatchesFile(
                "WrapAround", assertion(Rarities.Midpoint.class).obeysLaws().toString());
    }

    @Test
    void productThatWrapsAndIsThenWidenedIsAWrongResult() {
        Reports.onSeeds(
                () -> {
                    for (Class<?> function : Wrapping.Widened.class.getClasses()) {
                        assertThat(failureOf(assertion(function)::obeysLaws))
                                .hasMessageStartingWith(
                                        "[WrapAround] "
                                                + function.getSimpleName()
                                                + " gives a wrong result");
                    }
                });
        Reports.assertMatchesFile(
                "widened", failureOf(assertion(Groups.SumOfSquares.class)::obeysLaws).getMessage());
        assertion(Groups.SumOfSquares.class).withRange(0, 0, 40_000).obeysLaws();
        assertion(Groups.SumOfSquares.class)
                .ignoring(Advice.WRAP_AROUND, "small values")
                .obeysLaws();
    }

    @Test
    void hashIsToldByWhatHappensToItsValue() {
        for (Class<?> function : Wrapping.Meant.class.getClasses()) {
            assertThat(assertion(function).obeysLaws().advice())
                    .as(function.getSimpleName())
                    .isEmpty();
        }
        assertThat(assertion(Wrapping.Advised.ChecksAfterwards.class).obeysLaws().advice())
                .containsOnlyKeys(Advice.WRAP_AROUND);
    }

    @Test
    void adviceCanBeSilencedOrMadeToFail() {
        LawReport silenced =
                assertion(Rarities.Midpoint.class)
                        .ignoring(Advice.WRAP_AROUND, "they are percentages")
                        .obeysLaws();

        assertThat(silenced.advice()).isEmpty();
        assertThat(silenced.toString()).contains("ignored WrapAround: they are percentages");
        assertThat(
                        assertion(Rarities.Midpoint.class)
                                .withRange(0, 0, 100)
                                .withRange(1, 0, 100)
                                .obeysLaws()
                                .advice())
                .isEmpty();
        assertThat(
                        failureOf(
                                assertion(Rarities.Midpoint.class).failingOn(Advice.WRAP_AROUND)
                                        ::obeysLaws))
                .hasMessageStartingWith("[WrapAround] Midpoint ");
        assertThat(failureOf(assertion(Rarities.Midpoint.class).failingOn()::obeysLaws))
                .hasMessageContaining("wraps around");
    }

    static FunctionAssert<?> assertion(Class<?> function) {
        if (ScalarFunction.class.isAssignableFrom(function)) {
            return assertThatScalar(function.asSubclass(ScalarFunction.class));
        }
        return TableFunction.class.isAssignableFrom(function)
                ? assertThatTable(() -> (TableFunction<?>) InstantiationUtil.instantiate(function))
                : assertThatAggregate(
                        () -> (AggregateFunction<?, ?>) InstantiationUtil.instantiate(function));
    }
}
