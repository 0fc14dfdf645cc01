package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import java.util.Optional;

/** A retraction counts even if it reaches an accumulator that never saw the row. */
final class RetractionBeforeMerge extends AggregateLaw {
    RetractionBeforeMerge(AggregateBench bench) {
        super(Law.RETRACTION_BEFORE_MERGE, bench);
    }

    @Override
    void verify(Scenario scenario) {
        bench.expectResult(
                scenario,
                TwoPhases.run(
                                bench,
                                scenario,
                                Storage.OBJECT,
                                Storage.OBJECT,
                                scenario.variant() % 2 == 1)
                        .value());
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.withRetractions(true);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return bench.abilities()
                .whyNoRetract()
                .or(bench.abilities()::whyNoMerge)
                .or(
                        () ->
                                unless(
                                        !bench.aggregate().isTable(),
                                        "Flink never runs a table aggregate in two phases"))
                .or(
                        () ->
                                unless(
                                        !bench.settings().ignoredLaws.containsKey(Law.RETRACTION)
                                                && !bench.settings()
                                                        .ignoredLaws
                                                        .containsKey(Law.MERGE),
                                        "it builds on a law that is ignored"));
    }

    @Override
    int scenarios(int share) {
        return 3 * share;
    }

    @Override
    String headline() {
        return "gives a wrong result in two-phase aggregation.";
    }

    @Override
    String advice() {
        return "With mini-batching, a retraction can reach a fresh local accumulator.\nKeep a negative count for it, so that merge can cancel the row.\nA local accumulator whose count is zero or less is not empty.";
    }
}
