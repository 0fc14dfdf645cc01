package dev.udfkit.testkit.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.Plan;
import dev.udfkit.testkit.internal.cluster.JobFailure;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.memory.Watchdog;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.report.Report;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Step;
import dev.udfkit.testkit.internal.value.Bag;
import dev.udfkit.testkit.internal.value.Struct;
import dev.udfkit.testkit.internal.value.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs scenarios through one plan, and finds the first that goes wrong. */
final class PlanTrial {
    private static final Words NO_ROW = new Words("no row");

    private final AggregateBench bench;
    private final Recipe recipe;
    private final String function;

    /** The result that an example expects of all its rows. Empty for generated scenarios. */
    private final List<@Nullable Object> expectation;

    private Evidence evidence = Evidence.NONE;

    PlanTrial(
            AggregateBench bench,
            Recipe recipe,
            String function,
            List<@Nullable Object> expectation) {
        this.bench = bench;
        this.recipe = recipe;
        this.function = function;
        this.expectation = expectation;
    }

    /** What the jobs that ran to their end were seen to do. */
    Evidence evidence() {
        return evidence;
    }

    /**
     * A job that fails does not say in which group, so the scenarios are halved until one is left.
     */
    Optional<PlanFailure> firstFailing(List<Scenario> scenarios) {
        if (scenarios.isEmpty()) {
            return Optional.empty();
        }
        AggregateJob job = new AggregateJob(bench.aggregate(), recipe, scenarios);
        try {
            job.run();
        } catch (JobFailure failure) {
            return locate(job, failure, scenarios);
        }
        evidence = evidence.plus(job.evidence());
        AtomicReference<Optional<PlanFailure>> first = new AtomicReference<>(Optional.empty());
        Watchdog watchdog = new Watchdog(bench.settings().scenarioTimeout());
        watchdog.run(
                () ->
                        first.set(
                                IntStream.range(0, scenarios.size())
                                        .peek(key -> watchdog.progress())
                                        .mapToObj(key -> check(job, key, scenarios.get(key)))
                                        .flatMap(Optional::stream)
                                        .findFirst()),
                stuck ->
                        new Report(function + " " + watchdog.describeTimeout() + ".")
                                .paragraph(bench.trace())
                                .toError(stuck));
        return requireNonNull(first.get());
    }

    /** A paragraph for a failure that the scenario does not cause by itself, otherwise nothing. */
    String hintIfOnlyAmongOthers(PlanFailure failure) {
        boolean aloneItPasses =
                !failure.isCrash()
                        && failure.scenario().size() > 0
                        && firstFailing(List.of(failure.scenario())).isEmpty();
        return aloneItPasses
                ? "These rows go wrong only in a job with other groups.\nLook for state in a field of the function, or in a static one."
                : "";
    }

    private Optional<PlanFailure> locate(
            AggregateJob job, JobFailure failure, List<Scenario> scenarios) {
        if (failure.stage() != JobFailure.Stage.RUNNING) {
            throw crash(job, failure, expectation.isEmpty() ? null : scenarios.get(0)).toError();
        }
        Optional<FunctionFailure> own = failure.inFunction(bench.subject().functionClass(), null);
        if (scenarios.size() == 1) {
            boolean excused =
                    expectation.isEmpty()
                            && own.filter(thrown -> bench.excuses(thrown, scenarios.get(0)))
                                    .isPresent();
            return excused ? Optional.empty() : Optional.of(crash(job, failure, scenarios.get(0)));
        }
        int half = (scenarios.size() + 1) / 2;
        Optional<PlanFailure> found =
                firstFailing(scenarios.subList(0, half))
                        .or(() -> firstFailing(scenarios.subList(half, scenarios.size())));
        boolean refused =
                expectation.isEmpty()
                        && own.filter(thrown -> thrown.isOverflow() || thrown.isRefusal())
                                .isPresent();
        // It may take several groups together to fail.
        return found.isPresent() || refused ? found : Optional.of(crash(job, failure, null));
    }

    private PlanFailure crash(AggregateJob job, JobFailure failure, @Nullable Scenario scenario) {
        Struct row =
                job.lastRow() == null
                                && scenario != null
                                && failure.stage() == JobFailure.Stage.RUNNING
                        ? rowThatThrowsInMemory(scenario)
                        : job.lastRow();
        Optional<FunctionFailure> own = failure.inFunction(bench.subject().functionClass(), row);
        String headline =
                "["
                        + recipe.plan
                        + "] "
                        + function
                        + " "
                        + own.map(FunctionFailure::describe).orElseGet(failure::describe);
        return new PlanFailure(
                scenario == null ? new Scenario(List.of(), 0) : scenario,
                () -> {
                    Report report = new Report(headline).fact("plan", recipe.title);
                    if (scenario != null) {
                        report.fact("rows", recipe.query.describe(scenario));
                    }
                    return report.paragraph(job.describe());
                },
                own.map(FunctionFailure::thrown).orElseGet(failure::rootCause));
    }

    /** For plans in which no witness sees the rows beside the function. */
    private @Nullable Struct rowThatThrowsInMemory(Scenario scenario) {
        try {
            bench.groupByLane("group", Storage.OBJECT).applyAll(scenario.steps());
            return null;
        } catch (FunctionFailure failure) {
            return failure.row();
        }
    }

    private Optional<PlanFailure> check(AggregateJob job, int key, Scenario scenario) {
        if (recipe.plan == Plan.GROUP_BY) {
            // State in the function would spoil the expectation just as it spoils the job's result.
            bench.renew();
        }
        Map<Object, List<Step>> slots = job.slots(key);
        Set<Object> all = new LinkedHashSet<>(slots.keySet());
        all.addAll(job.results(key).keySet());
        for (Object slot : all) {
            Runnable comparison =
                    () ->
                            compare(
                                    job,
                                    scenario,
                                    slots.get(slot),
                                    job.results(key).getOrDefault(slot, new Bag()));
            try {
                comparison.run();
            } catch (Mismatch | FunctionFailure perhapsOurs) {
                // Earlier scenarios may have left something in our own instance of the function.
                bench.renew();
                Optional<PlanFailure> failure = confirm(comparison, job, scenario, slot);
                if (failure.isPresent()) {
                    return failure;
                }
            }
        }
        return Optional.empty();
    }

    private Optional<PlanFailure> confirm(
            Runnable comparison, AggregateJob job, Scenario scenario, Object slot) {
        try {
            comparison.run();
            return Optional.empty();
        } catch (Mismatch mismatch) {
            return Optional.of(
                    new PlanFailure(
                            scenario, () -> wrongResult(job, scenario, slot, mismatch), null));
        } catch (FunctionFailure failure) {
            if (bench.excuses(failure, scenario)) {
                return Optional.empty();
            }
            throw new Report(function + " " + failure.describe())
                    .paragraph(bench.trace())
                    .toError(failure.thrown());
        }
    }

    private Report wrongResult(
            AggregateJob job, Scenario scenario, Object slot, Mismatch mismatch) {
        Report report =
                new Report(
                                "["
                                        + recipe.plan
                                        + "] "
                                        + function
                                        + " gives a wrong result in "
                                        + recipe.title
                                        + ".")
                        .fact("rows", recipe.query.describe(scenario));
        String window = recipe.query.describeSlot(slot);
        if (!window.isEmpty()) {
            report.fact("window", window);
        }
        mismatch.addTo(report);
        return report.paragraph(job.describe()).paragraph(orderHint(scenario));
    }

    /** The steps are null for a slot that should have no row. */
    private void compare(
            AggregateJob job, Scenario scenario, @Nullable List<Step> steps, Bag rows) {
        bench.newTrace();
        if (steps == null) {
            if (!rows.equals(new Bag())) {
                throw new Mismatch(NO_ROW, "", rows);
            }
            return;
        }
        Scenario slot = scenario.withSteps(steps);
        boolean isWholeExample =
                !expectation.isEmpty()
                        && slot.survivingRows().size() == scenario.survivingRows().size();
        Object actual =
                bench.aggregate().isTable()
                        ? rows
                        : rows.rows().size() == 1
                                ? rows.rows().get(0)
                                : rows.rows().isEmpty() ? NO_ROW : rows;
        if (job.flattensResults()
                && actual instanceof Struct
                && ((Struct) actual).fields().stream().allMatch(Objects::isNull)
                && bench.resultOf(slot.survivingRows()) == null) {
            actual = null;
        }
        if (!bench.aggregate().isTable() && (actual instanceof Words || actual instanceof Bag)) {
            throw new Mismatch(bench.resultOf(slot.survivingRows()), "in one row", actual);
        } else if (isWholeExample) {
            bench.expectSame(expectation.get(0), "", actual, scenario);
        } else {
            bench.expectResult(slot, scenario, actual);
        }
    }

    private String orderHint(Scenario scenario) {
        List<Struct> reversed = new ArrayList<>(scenario.survivingRows());
        Collections.reverse(reversed);
        boolean orderCounts =
                recipe.reorders
                        && bench.plainFailure(scenario).isEmpty()
                        && !bench.same(
                                bench.resultOf(scenario.survivingRows()),
                                bench.resultOf(reversed),
                                scenario);
        return orderCounts
                ? "This plan reorders rows, and the function depends on their order.\nIf that is meant, say orderSensitive()."
                : "";
    }
}
