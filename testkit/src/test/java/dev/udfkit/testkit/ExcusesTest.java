package dev.udfkit.testkit;

import static dev.udfkit.testkit.ReachTest.assertion;
import static dev.udfkit.testkit.Reports.assertMatchesFile;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.Reports.onSeeds;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.udfkit.testkit.evidence.Edges;
import dev.udfkit.testkit.evidence.Excuses;
import dev.udfkit.testkit.reach.Rarities;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An excuse needs evidence: each has the bug that looks like it, which must fail. */
@Tag("slow")
class ExcusesTest {
    static Stream<Arguments> neverGetPast() {
        return Stream.of(
                arguments(Excuses.SplitsAtABracket.class, "The input is not to blame"),
                arguments(
                        Excuses.MisspeltGroup.class,
                        "No input gets past Matcher.group at Excuses.java:"),
                arguments(Excuses.MisspeltReference.class, "No group with name"),
                arguments(Excuses.SharesASplit.class, "Dangling meta character"),
                arguments(Excuses.MinutesForMonths.class, "Unable to obtain LocalDate"),
                arguments(
                        Excuses.WrapsItsOwnBadFormat.class,
                        "No input gets past String.format at Excuses.java:"),
                arguments(Excuses.OneOfTwoPatternsIsBad.class, "Unknown pattern letter: T"));
    }

    @ParameterizedTest
    @MethodSource("neverGetPast")
    void callThatNoInputGetsPastIsACrash(Class<?> function, String evidence) {
        onSeeds(
                () ->
                        assertThat(failureOf(assertion(function)::obeysLaws))
                                .hasMessageStartingWith(
                                        "[ValidInput] "
                                                + function.getSimpleName()
                                                + " throws in eval(")
                                .hasMessageContaining(evidence)
                                .hasMessageNotContaining("inconclusive"));
    }

    @Test
    void reportSaysThatTheInputIsNotToBlame() {
        assertMatchesFile(
                "never-past",
                failureOf(assertion(Excuses.MisspeltGroup.class)::obeysLaws).getMessage());
    }

    @Test
    void formatThatCannotBeGuessedAsksForASample() throws GeneralSecurityException {
        assertThat(failureOf(assertion(Excuses.ReadsAKey.class)::obeysLaws))
                .hasMessageStartingWith(
                        "The check of ReadsAKey is inconclusive: no input got past KeyFactory.generatePublic at ")
                .hasMessageContaining(".withSamples(0, ");

        Base64.Encoder base64 = Base64.getEncoder();
        KeyPairGenerator keys = KeyPairGenerator.getInstance("EC");
        assertion(Excuses.ReadsAKey.class)
                .withSamples(
                        0,
                        base64.encodeToString(keys.generateKeyPair().getPublic().getEncoded()),
                        base64.encodeToString(keys.generateKeyPair().getPublic().getEncoded()))
                .obeysLaws();
    }

    @Test
    void sideBranchThatNothingGetsPastIsNamedInAPass() {
        assertThat(assertion(Excuses.ReadsSomeKeys.class).obeysLaws().refusals())
                .anyMatch(refusal -> refusal.contains("No input got past that"));
    }

    @ParameterizedTest
    @ValueSource(classes = {Excuses.ZonedByTheQuery.class, Excuses.GroupOfTheQuery.class})
    void patternOfTheQueryIsNeverBlamedOnTheCode(Class<?> function) {
        assertThat(failureOf(assertion(function)::obeysLaws))
                .hasMessageContaining("inconclusive")
                .hasMessageNotContaining("[ValidInput]");
    }

    @Test
    void castBesideARawValueMustSucceedSometimes() {
        assertThat(failureOf(assertion(Excuses.CastsItsOwnNumber.class)::obeysLaws))
                .hasMessageContaining("ClassCastException");
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                Excuses.ParsesANumber.class,
                Excuses.PatternOfTheQuery.class,
                Excuses.ParsesFromABuffer.class,
                Excuses.DeadLetter.class
            })
    void refusalPassesAndIsNamedWithItsLine(Class<?> function) {
        onSeeds(
                () ->
                        assertThat(assertion(function).obeysLaws().refusals())
                                .singleElement()
                                .asString()
                                .matches(
                                        "Excuses\\.java:\\d+: it throws in eval\\(.{1,20}\\): java\\..*"));
    }

    @Test
    void passListsItsRefusals() {
        assertMatchesFile(
                "refusals", assertion(Excuses.ParsesANumber.class).obeysLaws().toString());
    }

    @Test
    void neverThrowsFailsOnARefusal() {
        onSeeds(
                () ->
                        assertThat(
                                        failureOf(
                                                assertThatScalar(Excuses.DeadLetter.class)
                                                                .neverThrows()
                                                        ::obeysLaws))
                                .hasMessageStartingWith("[ValidInput] DeadLetter throws in eval(")
                                .hasMessageContaining("It is held to neverThrows()"));

        assertThatScalar(Excuses.DeadLetterMended.class).neverThrows().obeysLaws();
    }

    @Test
    void oneCrashHidesNoOtherOnItsLine() {
        onSeeds(
                () ->
                        assertThat(failureOf(assertion(Excuses.Ratio.class)::obeysLaws))
                                .hasMessageContainingAll("Division by zero", "Non-terminating"));
    }

    static Stream<Class<?>> endless() {
        return Stream.of(Excuses.Endless.class.getClasses());
    }

    @ParameterizedTest
    @MethodSource("endless")
    void outputThatGrowsWithNoArgumentIsAFault(Class<?> function) {
        assertThat(failureOf(assertion(function)::obeysLaws))
                .hasMessageStartingWith(
                        "[ValidInput] " + function.getSimpleName() + " emits more than ");
    }

    static Stream<Class<?>> asked() {
        return Stream.of(Excuses.Asked.class.getClasses());
    }

    @ParameterizedTest
    @MethodSource("asked")
    void outputThatAnArgumentAsksForIsARefusal(Class<?> function) {
        assertThat(assertion(function).obeysLaws().refusals())
                .anyMatch(refusal -> refusal.startsWith("it emits more than "));
    }

    static Stream<Arguments> edges() {
        return Stream.of(
                arguments(Rarities.BucketOf.class, "With a modulus of 0, BucketOf throws"),
                arguments(
                        Edges.Largest.class,
                        "With NaN or an infinity, Largest gives another result"),
                arguments(Edges.InCents.class, "throws in eval(NaN)"),
                arguments(
                        Edges.Halvings.class,
                        "has not ended after 4,000,000 steps of its code: eval(Infinity)"),
                arguments(Edges.NightsOfAStay.class, "With a far date, NightsOfAStay throws"));
    }

    @ParameterizedTest
    @MethodSource("edges")
    void valueThatIsWithheldIsTriedOnce(Class<?> function, String advice) {
        assertThat(assertion(function).obeysLaws().advice().get(Advice.EDGE_VALUES))
                .anyMatch(text -> text.contains(advice));
    }

    @Test
    void functionThatHandlesOrNeverGetsSuchValuesHasNoAdvice() {
        assertThat(assertion(Edges.LargestInTotalOrder.class).obeysLaws().advice()).isEmpty();
        assertThat(assertion(Edges.InCentsIfFinite.class).obeysLaws().advice()).isEmpty();
        assertThat(assertion(Edges.InCents.class).withRange(0, 0, 1e6).obeysLaws().advice())
                .isEmpty();
        assertMatchesFile(
                "EdgeValues",
                assertion(Edges.Largest.class).obeysLaws().advice().get(Advice.EDGE_VALUES).get(0));
    }
}
