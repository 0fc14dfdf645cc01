package dev.udfkit.testkit.internal.cluster.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.Plan;
import dev.udfkit.testkit.Targets;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.internal.cluster.Disruption;
import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.search.Search;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.laws.Laws;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/**
 * A plan that gives the right result without doing its job must fail. Each test spoils a recipe so.
 */
class ProofTest {
    @Test
    void twoPhasePlanThatRunsInOnePhase() {
        assertThat(failureIn(Plan.TWO_PHASE_1, recipe -> recipe.with(Bundles.options(1, false))))
                .isEqualTo(
                        "[TWO_PHASE_1] WeightedAvg was not put to the test: in two-phase aggregation with bundles of 1, Flink never merged two accumulators that both held rows.");
    }

    @Test
    void twoPhasePlanThatMergesOnlyIntoEmptyAccumulators() {
        assertThat(failureIn(Plan.TWO_PHASE_1, recipe -> recipe.with(Bundles.options(1000, true))))
                .endsWith("Flink never merged two accumulators that both held rows.");
    }

    @Test
    void frameThatNeverRetracts() {
        assertThat(
                        failureIn(
                                Plan.OVER_ROWS,
                                recipe ->
                                        new Recipe(
                                                        recipe.plan,
                                                        recipe.title,
                                                        OverQuery.rows(
                                                                Query.Clock.EVENT_TIME, false))
                                                .retracting(3)))
                .endsWith("Flink never called retract.");
    }

    @Test
    void jobThatRestoresNothing() {
        assertThat(
                        failureIn(
                                Plan.CRASH,
                                recipe ->
                                        new Recipe(
                                                        recipe.plan,
                                                        recipe.title,
                                                        Halves.around(Event.PAUSE))
                                                .disruptedBy(Disruption.CRASH)))
                .endsWith("Flink restored no checkpoint.");
    }

    private static String failureIn(Plan plan, UnaryOperator<Recipe> spoil) {
        Options options = Options.NONE.with(Options.PLANS, Set.of(plan.name()));
        Aggregate aggregate = (Aggregate) Targets.of(WeightedAvg.class, options);
        Struct row = new Struct(List.of(10L, 1));
        Example example = Example.giving(Scenario.inserting(List.of(row, row, row)), 10L);
        Recipe recipe =
                Recipes.of(aggregate, true).stream()
                        .filter(found -> found.plan.equals(plan.name()))
                        .findFirst()
                        .orElseThrow();
        Ledger ledger = new Ledger();
        try (AggregateSession session = new AggregateSession(aggregate, options, List.of(row))) {
            Laws laws = new Laws(session, ledger);
            new Plans(session, laws, new Search(aggregate, null, ledger), ledger)
                    .run(
                            List.of(
                                    new AggregateTrial(
                                            session, laws, example, spoil.apply(recipe))),
                            example);
        }
        return ledger.findings().get(0).headline();
    }
}
