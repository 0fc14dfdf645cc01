package dev.udfkit.testkit;

import static dev.udfkit.testkit.ReachTest.assertion;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.Reports.onSeeds;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.evidence.Ranked;
import dev.udfkit.testkit.production.Times;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A report tells what to fix first, and where. */
class RanksTest {
    private static final String FRAGILE = "It is fragile";

    @ParameterizedTest
    @ValueSource(
            classes = {Ranked.Ruler.class, Ranked.StripsAPrefix.class, Ranked.DotProduct.class})
    void crashOnNullOrAnOddInputIsFragileAndHasItsLine(Class<?> function) {
        onSeeds(
                () ->
                        assertThat(reportOf(function))
                                .containsOnlyOnce(FRAGILE)
                                .containsPattern("at Ranked\\.java:\\d+"));
    }

    @Test
    void crashIsShownWithAnEverydayInputIfOneFailsToo() {
        onSeeds(
                () ->
                        assertThat(reportOf(Ranked.SecondWord.class))
                                .containsPattern(
                                        "^\\[ValidInput] SecondWord throws in eval\\(\"[^\"]+\"\\)")
                                .doesNotContain(FRAGILE));
    }

    @Test
    void digitsThatTheCodeAsksForAreEveryday() {
        assertThat(reportOf(Ranked.Postcode.class))
                .startsWith("[ValidInput]")
                .doesNotContain(FRAGILE);
    }

    @Test
    void whatASettingNamesIsEveryday() {
        assertThat(failureOf(assertion(Ranked.Ruler.class).withValues(0, -1, 5)::obeysLaws))
                .hasMessageContaining("eval(-1)")
                .hasMessageNotContaining(FRAGILE);
    }

    @Test
    void worstComesFirst() {
        onSeeds(
                () ->
                        assertThat(reportOf(Ranked.Initials.class))
                                .startsWith("[Determinism]")
                                .containsSubsequence("[ValidInput]", "[NullArguments]"));
    }

    @Test
    void crashesOnNullAreOneFinding() {
        assertThat(reportOf(Ranked.StripsAPrefix.class))
                .containsOnlyOnce("[NullArguments]")
                .contains("eval(\"a\", NULL)", "eval(NULL, \"a\")", ".withoutNulls(0, 1)");
    }

    @Test
    void zoneThatTheCodeAsksForByNameIsAdvice() {
        for (Class<?> function : Times.ByName.class.getClasses()) {
            assertThat(assertion(function).obeysLaws().advice()).containsKey(Advice.SYSTEM_ZONE);
        }
    }

    @Test
    void exampleMayOnlyAskThatTheCallSucceeds() {
        assertThatScalar(Ranked.SecondWord.class).given("a b").succeeds();
        assertThat(failureOf(() -> assertThatScalar(Ranked.SecondWord.class).given("a").succeeds()))
                .hasMessageContaining("ArrayIndexOutOfBoundsException");
    }

    private static String reportOf(Class<?> function) {
        return failureOf(assertion(function)::obeysLaws).getMessage();
    }
}
