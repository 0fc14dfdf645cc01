package dev.udfkit.testkit;

import static dev.udfkit.testkit.ReachTest.assertion;
import static dev.udfkit.testkit.Reports.assertMatchesFile;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.Reports.onSeeds;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.udfkit.testkit.evidence.Witnesses;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.internal.check.FunctionCheck;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.result.Result;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A report shows all that it takes to meet the fault, and no fault hides another. */
class WitnessesTest {
    private static final Pattern CALL = Pattern.compile("(?m)^  \\d+     eval\\(\"(.*)\"\\)$");

    @Test
    void determinismShowsTheEarlierCall() {
        onSeeds(
                () ->
                        assertThat(
                                        failureOf(
                                                assertion(Witnesses.FirstPatternWins.class)
                                                        ::obeysLaws))
                                .hasMessageStartingWith("[Determinism] ")
                                .hasMessageFindingMatch(
                                        "  1     eval\\(.*\n  2     eval\\(.*\n  3  +eval\\(.*\n\n"));
        assertMatchesFile(
                "earlier-call",
                failureOf(assertion(Witnesses.FirstPatternWins.class)::obeysLaws).getMessage());
    }

    @Test
    void stepsOfAReferenceFailOnANewInstance() {
        onSeeds(
                () -> {
                    List<String> calls =
                            calls(
                                    assertThatScalar(Witnesses.CachesByEmptiness.class)
                                            .withValues(0, "a", "bb", "ccc")
                                            .withReference(
                                                    arguments ->
                                                            arguments
                                                                    .<String>getFieldAs(0)
                                                                    .length()));
                    Witnesses.CachesByEmptiness instance = new Witnesses.CachesByEmptiness();

                    assertThat(calls).hasSize(2);
                    assertThat(instance.eval(calls.get(0))).isEqualTo(calls.get(0).length());
                    assertThat(instance.eval(calls.get(1))).isNotEqualTo(calls.get(1).length());
                });
    }

    @Test
    void stepsOfACrashFailOnANewInstance() {
        onSeeds(
                () -> {
                    List<String> calls =
                            calls(
                                    assertThatScalar(Witnesses.SizedByTheFirstCall.class)
                                            .withValues(0, "a", "bb", "ccc", "dddd", "eeeee"));

                    assertThat(calls).hasSize(2);
                    assertThatThrownBy(
                                    () -> calls.forEach(new Witnesses.SizedByTheFirstCall()::eval))
                            .isInstanceOf(IndexOutOfBoundsException.class);
                });
    }

    @Test
    void mergeIsNotHiddenByACrashOnTheSameLine() {
        onSeeds(
                () ->
                        assertThat(failureOf(assertion(Witnesses.RankLostInMerge.class)::obeysLaws))
                                .hasMessageContainingAll("[EmptyAccumulator] ", "[Merge] "));
    }

    @Test
    void lawThatIsMaskedHasNotHeld() {
        Result result =
                FunctionCheck.laws(
                        Definition.of(FunctionKind.AGGREGATE, WeightedAvg.EmptyMerge.class),
                        Options.NONE);

        assertThat(result.laws.passed())
                .contains("Retraction")
                .doesNotContain("RetractionBeforeMerge");
        assertThat(result.laws.skipped())
                .containsEntry(
                        "RetractionBeforeMerge",
                        "the fault that Merge is about hides some results");
    }

    @Test
    void methodThatFlinkRejectsStopsNoLawOnInserts() {
        assertThat(failureOf(assertion(Witnesses.StrayRetract.class)::obeysLaws))
                .hasMessageStartingWith("Flink rejects StrayRetract")
                .hasMessageContaining("[Merge] ");
    }

    @Test
    void arrayIsNotChosenAsTheKeyOfAMap() {
        assertThatAggregate(Witnesses.LatestByKey.class).orderSensitive().obeysLaws();
    }

    @Test
    void hangIsNotBlamedOnAParameter() {
        AssertionError failure =
                failureOf(
                        () ->
                                assertThatScalar(Witnesses.ForgetsItsFuture.class)
                                        .withTimeout(Duration.ofMillis(300))
                                        .given("a")
                                        .returns(1));

        assertThat(failure).hasMessageNotContaining("withJobParameter");
        assertThat(failure).cause().hasMessageContaining("the future of eval(\"a\")");
    }

    private static List<String> calls(FunctionAssert<?> assertion) {
        String first = failureOf(assertion::obeysLaws).getMessage().split("-----", -1)[0];
        return CALL.matcher(first).results().map(call -> call.group(1)).toList();
    }
}
