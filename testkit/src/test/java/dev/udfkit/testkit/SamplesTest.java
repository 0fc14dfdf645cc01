package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.Samples.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SamplesTest {
    private static final Pattern STEP = Pattern.compile("(?m)^  \\d+ ");

    @ParameterizedTest
    @MethodSource("dev.udfkit.testkit.Samples#correct")
    void correctSamplePassesOnEverySeed(Sample sample) {
        Reports.onSeeds(
                () ->
                        assertThat(sample.assertion().get().obeysLaws().scenarios())
                                .isGreaterThanOrEqualTo(2000));
    }

    @Test
    void brokenSamplesBreakTheirLawsOnEverySeedWithShortCounterexamples() {
        List<Long> steps = new ArrayList<>();
        for (Sample sample : Samples.broken()) {
            Reports.onSeeds(
                    () -> {
                        String report =
                                failureOf(() -> sample.assertion().get().obeysLaws()).getMessage();
                        assertThat(report)
                                .startsWith("[" + sample.law() + "] " + sample.name() + " ");
                        steps.add(STEP.matcher(report).results().count());
                    });
        }
        Collections.sort(steps);
        System.out.println(
                "Calls in a counterexample: median "
                        + steps.get(steps.size() / 2)
                        + ", most "
                        + steps.get(steps.size() - 1));
        assertThat(steps.get(steps.size() / 2)).isBetween(1L, 4L);
    }
}
