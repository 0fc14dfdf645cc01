package dev.udfkit.testkit.internal.plan;

import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.Observations;
import dev.udfkit.testkit.internal.function.Subject;
import dev.udfkit.testkit.internal.law.NeedsValues;
import dev.udfkit.testkit.internal.law.Overload;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.CallBench;
import dev.udfkit.testkit.internal.memory.Watchdog;
import dev.udfkit.testkit.internal.memory.Workbench;
import dev.udfkit.testkit.internal.report.Report;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Seed;
import dev.udfkit.testkit.internal.scenario.Shape;
import dev.udfkit.testkit.internal.value.Struct;
import dev.udfkit.testkit.internal.value.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Sends generated scenarios through the plans. Each result must be the one computed in memory. */
public final class ClusterLaws {
    private static final int SCENARIOS = 300;
    private static final int LONGEST = 24;
    private static final int ATTEMPTS_PER_SCENARIO = 20;

    private final Overload overload;
    private final Workbench bench;
    private final int wanted = Seed.scenarios(SCENARIOS);
    private final List<Scenario> scenarios = new ArrayList<>();

    private ClusterLaws(Overload overload, Workbench bench) {
        this.overload = overload;
        this.bench = bench;
    }

    public static void run(Subject<?> subject, Observations observations) {
        for (Overload overload : Overload.of(subject, reportedByTheRunInMemory -> {})) {
            try (Workbench bench = overload.newBench()) {
                new ClusterLaws(overload, bench).run(observations);
            } catch (FunctionFailure failure) {
                throw new AssertionError(
                        overload.name() + " " + failure.describe(), failure.thrown());
            }
        }
    }

    private void run(Observations observations) {
        Map<Struct, @Nullable Object> answers = new LinkedHashMap<>();
        Watchdog watchdog = new Watchdog(bench.settings().scenarioTimeout());
        watchdog.run(
                () -> {
                    overload.prepare(bench);
                    generate(watchdog);
                    if (bench instanceof CallBench) {
                        scenarios.forEach(
                                scenario ->
                                        answers.put(
                                                scenario.steps().get(0).row(), answer(scenario)));
                    }
                },
                stuck ->
                        new Report(overload.name() + " " + watchdog.describeTimeout() + ".")
                                .paragraph(bench.trace())
                                .paragraph(Seed.replayHint())
                                .toError(stuck));
        if (bench instanceof CallBench) {
            new CallHarness((CallBench) bench, overload.name()).verify(answers, observations);
        } else {
            new AggregateHarness((AggregateBench) bench)
                    .verifyGenerated(
                            overload.name(), scenarios, overload.generator(), observations);
        }
    }

    /** One refused row would fail the job for all scenarios, so those are sorted out in memory. */
    private void generate(Watchdog watchdog) {
        Random dice = Seed.diceFor("cluster");
        Shape shape =
                bench instanceof CallBench
                        ? Shape.INSERTS.upTo(1)
                        : Shape.INSERTS
                                .withRetractions(((AggregateBench) bench).abilities().retracts())
                                .upTo(LONGEST);
        String lastRefusal = "";
        long attempts = 0;
        for (;
                scenarios.size() < wanted && attempts < (long) wanted * ATTEMPTS_PER_SCENARIO;
                attempts++) {
            watchdog.progress();
            Scenario scenario = overload.generator().next(dice, shape);
            Optional<FunctionFailure> refusal =
                    bench.plainFailure(scenario)
                            .filter(
                                    failure ->
                                            bench.excuses(failure, scenario)
                                                    || bench.settings()
                                                            .ignoredLaws
                                                            .containsKey(
                                                                    bench.basicLawBrokenBy(
                                                                            failure, scenario)));
            if (refusal.isEmpty()) {
                scenarios.add(scenario);
                continue;
            }
            lastRefusal = "it " + refusal.get().describe();
            // Numbers that add up in one order can overflow in a window or a bundle.
            if (refusal.get().isOverflow() && !shape.hasSmallNumbers()) {
                shape = shape.withSmallNumbers();
                scenarios.clear();
            }
        }
        int substantial =
                (int) scenarios.stream().filter(overload.generator()::isSubstantial).count();
        if (substantial < wanted / 4 || scenarios.isEmpty()) {
            throw NeedsValues.refused(overload.name(), substantial, (int) attempts, lastRefusal);
        }
    }

    /** A call that fails in memory goes to the cluster all the same, to fail there. */
    private @Nullable Object answer(Scenario scenario) {
        return ((CallBench) bench).isDeterministic() && bench.plainFailure(scenario).isEmpty()
                ? bench.plainResult(scenario)
                : new Words("unknown");
    }
}
