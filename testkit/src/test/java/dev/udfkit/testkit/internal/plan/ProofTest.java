package dev.udfkit.testkit.internal.plan;

import static dev.udfkit.testkit.Reports.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.Plan;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.internal.cluster.Disruption;
import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.function.Aggregate;
import dev.udfkit.testkit.internal.function.Observations;
import dev.udfkit.testkit.internal.function.Settings;
import dev.udfkit.testkit.internal.function.SqlSubject;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Step;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Test;

/**
 * A plan that gives the right result without doing its job must fail. Each test spoils a recipe so.
 */
class ProofTest {
    @Test
    void twoPhasePlanThatRunsInOnePhase() {
        assertThat(failureIn(Plan.TWO_PHASE_1, recipe -> recipe.with(Bundles.options(1, false))))
                .hasMessage(
                        "[TWO_PHASE_1] WeightedAvg was not put to the test: in two-phase aggregation with bundles of 1, Flink never merged two accumulators that both held rows.");
    }

    @Test
    void twoPhasePlanThatMergesOnlyIntoEmptyAccumulators() {
        assertThat(failureIn(Plan.TWO_PHASE_1, recipe -> recipe.with(Bundles.options(1000, true))))
                .hasMessageEndingWith("Flink never merged two accumulators that both held rows.");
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
                .hasMessageEndingWith("Flink never called retract.");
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
                .hasMessageEndingWith("Flink restored no checkpoint.");
    }

    private static AssertionError failureIn(Plan plan, UnaryOperator<Recipe> spoil) {
        Settings settings = new Settings();
        settings.plans.add(plan);
        SqlSubject subject = new SqlSubject(WeightedAvg::new, settings);
        Step row = new Step(RowKind.INSERT, new Struct(List.of(10L, 1)), 0);
        try (AggregateBench bench =
                new AggregateBench(Aggregate.of(subject, subject.overloads().get(0)))) {
            bench.probe(List.of(row.row()));
            AggregateHarness harness =
                    new AggregateHarness(
                            bench, recipe -> recipe.plan == plan ? spoil.apply(recipe) : recipe);
            return failureOf(
                    () ->
                            harness.verifyExample(
                                    new Scenario(List.of(row, row, row), 0),
                                    10L,
                                    new Observations()));
        }
    }
}
