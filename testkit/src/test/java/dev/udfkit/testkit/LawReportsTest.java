package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.assertMatchesFile;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.fixtures.Faulty;
import dev.udfkit.testkit.fixtures.Processes;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.production.Leaky;
import dev.udfkit.testkit.production.Loading;
import dev.udfkit.testkit.production.Racy;
import dev.udfkit.testkit.production.Results;
import dev.udfkit.testkit.production.Times;
import dev.udfkit.testkit.production.Turnover;
import dev.udfkit.testkit.samples.JoinedText;
import dev.udfkit.testkit.samples.PeakValue;
import dev.udfkit.testkit.samples.TagUnion;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each law catches a function that breaks it, and says so as the checked-in report does. */
class LawReportsTest {
    @ParameterizedTest
    @EnumSource
    void lawHasABrokenFunctionAReportAndASection(Law law) {
        assumeTrue(law.compareTo(Law.INDEPENDENT_KEYS) < 0 || !FlinkVersion.isOne());
        String report = failureOf(() -> brokenFor(law).obeysLaws()).getMessage();

        assertThat(report).startsWith("[" + law + "] ");
        assertMatchesFile(law.toString(), report);
        Matcher section =
                Pattern.compile("See docs/([\\w.]+)#" + law, Pattern.CASE_INSENSITIVE)
                        .matcher(report);
        assertThat(section.find()).isTrue();
        assertThat(Path.of("../docs", section.group(1)))
                .content(StandardCharsets.UTF_8)
                .contains("\n### " + law + "\n");
    }

    @Test
    void exampleInAReportFailsWhenPasted() {
        assertThat(failureOf(() -> brokenFor(Law.RETRACTION).obeysLaws()))
                .hasMessageContaining(
                        ".given(insert(0), insert(0), delete(0))\n      .returns(0);");

        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(PeakValue.class)
                                                .given(insert(0), insert(0), delete(0))
                                                .returns(0)))
                .hasMessageContaining("but was: NULL");
    }

    private static FunctionAssert<?> brokenFor(Law law) {
        return switch (law) {
            case MERGE_LEAVES_OTHER_SIDE ->
                    assertThatAggregate(TagUnion.class)
                            .ignoring(
                                    Advice.GROWING_COST, "Kryo's sizes differ from Flink to Flink");
            case OPEN_AND_CLOSE -> assertThatScalar(Calls.LeaksThreads.class);
            case FUNCTION_SERIALIZATION -> assertThatScalar(Calls.LosesItsPrefix.class);
            case VALID_INPUT -> assertThatScalar(Calls.Initial.class);
            case RESULT_TYPE -> assertThatTable(Calls.TooManyFields.class);
            case DETERMINISM -> assertThatScalar(Calls.Alternating.class);
            case PURE_GET_VALUE -> assertThatAggregate(WeightedAvg.GetValueResets.class);
            case STABLE_RESULT -> assertThatAggregate(Faulty.SharedHistogram.class);
            case ORDER_INDEPENDENCE -> assertThatAggregate(JoinedText.class);
            case FRESH_RESULTS -> assertThatScalar(Results.Reused.FourBytes.class);
            case BOUNDED_STATE -> assertThatAggregate(Turnover.Growing.NeverShrinks.class);
            case THREAD_SAFETY -> assertThatScalar(Racy.StaticDayFormat.class);
            case WALL_CLOCK ->
                    assertThatScalar(Times.ByClock.AgeInDays.class).withConstant(0, "2001-01-01");
            case DEFAULT_TIME_ZONE -> assertThatScalar(Times.ByZone.SecondToTimestamp.class);
            case CLASS_LOADING -> assertThatScalar(Loading.Broken.FillsAStaticField.class);
            case NO_LEAKS -> assertThatScalar(Leaky.StaticWorkerPool.class);
            case INDEPENDENT_KEYS, RECOVERY, STATE_BACKENDS, VALID_CHANGELOG, TIMERS_END ->
                    Processes.breaking(law);
            default ->
                    Samples.broken().stream()
                            .filter(sample -> sample.law() == law)
                            .findFirst()
                            .orElseThrow()
                            .assertion()
                            .get();
        };
    }
}
