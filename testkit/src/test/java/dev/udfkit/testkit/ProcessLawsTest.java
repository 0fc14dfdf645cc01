package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatProcess;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.fixtures.FraudRule;
import dev.udfkit.testkit.fixtures.Processes;
import dev.udfkit.testkit.internal.check.FunctionCheck;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The verdicts on process table functions with no settings. With {@code -Dseeds}, each must hold on
 * so many seeds.
 */
class ProcessLawsTest {
    private static final boolean DROPS_WHAT_IS_LATE =
            System.getProperty("flink.version").startsWith("2.2");
    private static final Pattern STEP = Pattern.compile("(?m)^  (\\d+)  ");

    /** The faults are named by their laws, and the advice is what only the broken one gets. */
    record Twins(String name, Function<Boolean, UserDefinedFunction> make, String finding) {
        @Override
        public String toString() {
            return name;
        }
    }

    static List<Twins> twins() {
        return List.of(
                new Twins("RunningTotal", Processes.RunningTotal::new, "wrong IndependentKeys"),
                new Twins("FirstSight", Processes.FirstSight::new, "wrong Recovery"),
                new Twins("CountsByKind", Processes.CountsByKind::new, "wrong StateBackends"),
                new Twins("Tags", Processes.Tags::new, "wrong StateBackends"),
                new Twins("Latest", Processes.Latest::new, "wrong ValidChangelog"),
                new Twins("LiveCount", Processes.LiveCount::new, "wrong ValidChangelog"),
                new Twins("Reminder", Processes.Reminder::new, "wrong TimersEnd"),
                new Twins("Unpaid", Processes.Unpaid::new, "crash ValidInput"),
                new Twins("Converted", Processes.Converted::new, "crash ValidInput"),
                new Twins("Stamped", Processes.Stamped::new, "wrong Determinism"),
                new Twins("Rise", Processes.Rise::new, "wrong IndependentKeys"),
                new Twins("Large", Processes.Large::new, "wrong ResultType"),
                new Twins("Delayed", Processes.Delayed::new, "fragile ValidInput"),
                new Twins("Timeout", Processes.Timeout::new, "wrong IndependentKeys"),
                new Twins("Day", Processes.Day::new, "wrong ThreadSafety"),
                new Twins("History", Processes.History::new, "advice GrowingState"));
    }

    @ParameterizedTest
    @CsvSource({
        "SCOPE, wrong IndependentKeys",
        "NULL, fragile NullArguments",
        "NO_SORT, advice ArrivalOrder",
        "TIES, advice ArrivalOrder",
        "LATE, advice LateRows",
        "CLEAR, advice LeftoverState"
    })
    @Tag("slow")
    void plantedBugShowsInAShortTimeline(FraudRule.Bug bug, String finding) {
        onSeeds(
                () -> {
                    Result result = laws(() -> new FraudRule(bug), Options.NONE);
                    assertThat(names(result)).first().isEqualTo(finding);
                    assertThat(steps(result.findings().get(0).toString())).isBetween(1, 10);
                });
    }

    @Test
    void correctRulePassesWithoutAdviceAndAStaleTimerNeedsTheReference() {
        onSeeds(
                () -> {
                    ProcessAssert correct =
                            assertThatProcess(() -> new FraudRule(FraudRule.Bug.NONE))
                                    .withReference(FraudRule::reference);
                    (DROPS_WHAT_IS_LATE
                                    ? correct.ignoring(
                                            Advice.LEFTOVER_STATE,
                                            "a watermark that jumps makes its last timer late")
                                    : correct)
                            .failingOn()
                            .obeysLaws();
                    String report =
                            failureOf(
                                            () ->
                                                    assertThatProcess(
                                                                    () ->
                                                                            new FraudRule(
                                                                                    FraudRule.Bug
                                                                                            .TIMER))
                                                            .withReference(FraudRule::reference)
                                                            .obeysLaws())
                                    .getMessage();
                    assertThat(report).startsWith("[Reference] ");
                    assertThat(steps(report)).isBetween(1, 10);
                });
    }

    @ParameterizedTest
    @MethodSource("twins")
    @Tag("slow")
    void faultIsFoundAndItsTwinPassesAndJobsAgree(Twins twins) {
        onSeeds(
                () -> {
                    // The clock never repeats, nor does the order of a map on the heap, and timers
                    // without end keep a job running.
                    boolean canAgree = !Set.of("Stamped", "Tags", "Reminder").contains(twins.name);
                    Result broken =
                            laws(
                                    () -> twins.make.apply(true),
                                    canAgree
                                            ? Options.NONE.with(Options.PLANS, Set.of("PROCESS"))
                                            : Options.NONE);
                    assertThat(names(broken)).contains(twins.finding);
                    assertThat(broken.plans.passed()).hasSize(canAgree ? 1 : 0);

                    // One with a view and one with timers stand for all in the other plans.
                    Set<String> plans =
                            Set.of("CountsByKind", "Unpaid").contains(twins.name)
                                    ? Set.of("PROCESS", "ROCKSDB", "CRASH")
                                    : Set.of("PROCESS");
                    Result correct =
                            laws(
                                    () -> twins.make.apply(false),
                                    Options.NONE.with(Options.PLANS, plans));
                    assertThat(correct.failures()).isEmpty();
                    assertThat(names(correct)).doesNotContain(twins.finding);
                    assertThat(correct.plans.passed()).hasSameElementsAs(plans);
                });
    }

    @Test
    void lateRowReopensAWindowOnlyWhereFlinkHandsItOver() {

        assertThat(names(laws(() -> new Processes.PerMinute(true), Options.NONE)))
                .isEqualTo(DROPS_WHAT_IS_LATE ? List.of() : List.of("advice LateRows"));
    }

    @Test
    @Tag("slow")
    void changelogIsExcusedOnlyWithEvidence() {
        assertThat(assertThatProcess(Processes.Decoder.class).obeysLaws().passedLaws())
                .contains(Law.INDEPENDENT_KEYS);
        assertThat(laws(Processes.Visits::new, Options.NONE).laws.caveats())
                .singleElement()
                .asString()
                .contains("partitioned by \"user\"");
        assertThat(
                        assertThatProcess(Processes.Visits.class)
                                .withKey("user")
                                .obeysLaws()
                                .passedLaws())
                .contains(Law.VALID_CHANGELOG);
        assertThat(
                        failureOf(
                                () ->
                                        assertThatProcess(Processes.Visits.class)
                                                .withKey("site")
                                                .obeysLaws()))
                .hasMessageStartingWith("[ValidChangelog] ");
    }

    @Test
    void wrongGuessOfAColumnIsInconclusiveUntilItIsNamed() {
        Result guessed = laws(Processes.Untold::new, Options.NONE);
        assertThat(guessed.grade()).isEqualTo(Grade.INCONCLUSIVE);
        assertThat(guessed.findings().get(0).toString())
                .contains(".withColumnsOf(\"input\", \"level STRING\")");
        assertThatProcess(Processes.Untold.class).withColumns("level DOUBLE").obeysLaws();
    }

    @Test
    void settingsNameColumnsAndArguments() {
        assertThatProcess(() -> new Processes.Large(true))
                .withConstant("order", row(5))
                .obeysLaws();
        assertThatThrownBy(
                        () ->
                                assertThatProcess(() -> new Processes.Rise(false))
                                        .withoutNulls("levle")
                                        .obeysLaws())
                .hasMessageContaining("no column and no argument 'levle'");
        assertThatThrownBy(
                        () ->
                                assertThatProcess(() -> new Processes.Rise(false))
                                        .withoutNulls(0)
                                        .obeysLaws())
                .hasMessageContaining("name its columns");
        assertThatThrownBy(
                        () ->
                                assertThatProcess(() -> new Processes.Rise(false))
                                        .withReference(rows -> rows)
                                        .obeysLaws())
                .hasMessageContaining(".withConstant(\"limit\", ...)");
    }

    private static void onSeeds(Runnable check) {
        if (System.getProperty("seeds") == null) {
            check.run();
        } else {
            Reports.onSeeds(check);
        }
    }

    private static Result laws(Supplier<UserDefinedFunction> function, Options options) {
        return FunctionCheck.laws(Definition.of(FunctionKind.PROCESS_TABLE, function), options);
    }

    private static List<String> names(Result result) {
        return result.findings().stream()
                .map(finding -> finding.grade() + " " + finding.trial())
                .toList();
    }

    private static int steps(String report) {
        return STEP.matcher(report)
                .results()
                .mapToInt(step -> Integer.parseInt(step.group(1)))
                .max()
                .orElse(0);
    }
}
