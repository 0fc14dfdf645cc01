package dev.udfkit.testkit.internal.plan;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.function.Metrics;
import dev.udfkit.testkit.internal.function.Observations;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.scenario.Seed;
import dev.udfkit.testkit.internal.scenario.Shrinker;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes an aggregate through every plan that it can serve. */
public final class AggregateHarness {
    /** An example runs as this many groups, each cut into bundles and windows in another way. */
    private static final int EXAMPLE_VARIANTS = 4;

    /** Each round of shrinking is a job, or several if the failure is a crash. */
    private static final int SHRINK_ROUNDS = 30;

    private static final int SHRINK_ROUNDS_AFTER_CRASH = 6;

    private final AggregateBench bench;
    private final Applicability applicability;
    private final List<Recipe> recipes;

    /** The bench must have been probed. */
    public AggregateHarness(AggregateBench bench) {
        this(bench, recipe -> recipe);
    }

    /** For tests of the harness, which spoil a recipe to see its proof fail. */
    AggregateHarness(AggregateBench bench, UnaryOperator<Recipe> change) {
        this.bench = bench;
        this.applicability = new Applicability(bench);
        this.recipes =
                Recipes.of(bench.aggregate(), applicability.merges()).stream()
                        .filter(applicability::isOfKind)
                        .map(change)
                        .collect(toList());
    }

    public void verifyExample(
            Scenario example, @Nullable Object expected, Observations observations) {
        List<Scenario> variants =
                IntStream.range(0, EXAMPLE_VARIANTS)
                        .mapToObj(example::withVariant)
                        .collect(toList());
        run(
                bench.subject().name(),
                variants,
                Collections.singletonList(expected),
                observations,
                (trial, failure) -> failure.toError(trial.hintIfOnlyAmongOthers(failure)));
    }

    void verifyGenerated(
            String function,
            List<Scenario> scenarios,
            ScenarioGenerator generator,
            Observations observations) {
        run(
                function,
                scenarios,
                List.of(),
                observations,
                (trial, failure) -> {
                    Function<List<Scenario>, Optional<PlanFailure>> smallestFailing =
                            candidates ->
                                    trial.firstFailing(
                                            candidates.stream()
                                                    .filter(
                                                            candidate ->
                                                                    bench.plainFailure(candidate)
                                                                            .filter(
                                                                                    plain ->
                                                                                            bench
                                                                                                    .excuses(
                                                                                                            plain,
                                                                                                            candidate))
                                                                            .isEmpty())
                                                    .sorted(Comparator.comparingInt(Scenario::size))
                                                    .collect(toList()));
                    PlanFailure smallest =
                            new Shrinker(generator)
                                    .shrink(
                                            failure,
                                            smallestFailing,
                                            failure.isCrash()
                                                    ? SHRINK_ROUNDS_AFTER_CRASH
                                                    : SHRINK_ROUNDS);
                    return smallest.toError(
                            trial.hintIfOnlyAmongOthers(smallest),
                            Seed.footer(failure.scenario().size(), smallest.scenario().size()));
                });
    }

    private void run(
            String function,
            List<Scenario> scenarios,
            List<@Nullable Object> expectation,
            Observations observations,
            BiFunction<PlanTrial, PlanFailure, AssertionError> onFailure) {
        Summary summary =
                new Summary(
                        function,
                        bench.settings(),
                        recipes.stream().map(recipe -> recipe.plan).collect(toList()),
                        observations,
                        "retractions",
                        "merges");
        for (Recipe recipe : recipes) {
            if (!summary.wants(recipe.plan)) {
                continue;
            }
            List<Scenario> fed =
                    scenarios.stream()
                            .map(scenario -> applicability.feed(recipe, scenario))
                            .sorted(Comparator.comparingInt(Scenario::size))
                            .collect(toList());
            Optional<String> reason = applicability.whyNot(recipe, fed);
            if (reason.isPresent()) {
                summary.skip(recipe.plan, reason.get());
                continue;
            }
            List<Scenario> runnable =
                    fed.stream()
                            .filter(scenario -> scenario.size() > 0 || recipe.minimumRows == 0)
                            .collect(toList());
            PlanTrial trial = new PlanTrial(bench, recipe, function, expectation);
            Optional<PlanFailure> failure = trial.firstFailing(runnable);
            if (failure.isPresent()) {
                throw onFailure.apply(trial, failure.get());
            }
            Evidence evidence = trial.evidence();
            evidence.missing(recipe, runnable)
                    .ifPresent(
                            missing -> {
                                throw new AssertionError(
                                        "["
                                                + recipe.plan
                                                + "] "
                                                + function
                                                + " was not put to the test: in "
                                                + recipe.title
                                                + ", "
                                                + missing
                                                + ".");
                            });
            summary.pass(recipe.plan, evidence.retractions, evidence.merges);
        }
        if (!expectation.isEmpty()) {
            observations.metrics(() -> metricsOfOnePass(scenarios.get(0)));
        }
        summary.finish();
    }

    /** The plans run an example several times over, so its metrics take a job of their own. */
    private Metrics metricsOfOnePass(Scenario example) {
        AggregateJob job =
                new AggregateJob(bench.aggregate(), recipes.get(0), List.of(example.survivors()));
        job.run();
        return job.metrics();
    }
}
