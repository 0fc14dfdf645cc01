package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.memory.TwoPhases;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Choice;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import java.util.List;
import java.util.Optional;

/** A retraction counts even if it reaches an accumulator that never saw the row. */
public final class RetractionBeforeMerge extends LawCheck<AggregateSession> {
    private static final Choice BUFFERED = new Choice("buffered", 2);

    RetractionBeforeMerge(AggregateSession session) {
        super(
                session,
                "gives a wrong result in two-phase aggregation.",
                "With mini-batching, a retraction can reach a fresh local accumulator.\nKeep a negative count for it, so that merge can cancel the row.\nA local accumulator whose count is zero or less is not empty.");
    }

    @Override
    Verdict verify(Scenario scenario) {
        Accumulation total =
                new TwoPhases(session, Storage.OBJECT, Storage.OBJECT)
                        .run(scenario.runs(), scenario.has(BUFFERED), before -> {});
        return judge.isResultOf(scenario, total.value());
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.withRetractions(true).choosing(BUFFERED);
    }

    @Override
    List<Class<?>> buildsOn() {
        return List.of(IndependentGroups.class, Retraction.class, Merge.class);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return session.abilities()
                .whyNoRetract()
                .or(session.abilities()::whyNoMerge)
                .or(
                        () ->
                                unless(
                                        !session.aggregate().isTable(),
                                        "Flink never runs a table aggregate in two phases"));
    }

    @Override
    int scenarios(int share) {
        return 3 * share;
    }

    @Override
    int largeGroups() {
        return 1;
    }

    @Override
    boolean readsOnlyAtTheEnd() {
        return true;
    }
}
