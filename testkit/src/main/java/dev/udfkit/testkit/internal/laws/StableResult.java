package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import java.util.List;
import java.util.Optional;

/** A result that Flink still holds does not change with the accumulator. */
public final class StableResult extends LawCheck<AggregateSession> {
    StableResult(AggregateSession session) {
        super(
                session,
                "returns a result that changes afterwards.",
                "A streaming GROUP BY compares the results before and after a row. If they share an array or a map\nthey look equal, and no update goes out. Return a copy from getValue.");
    }

    @Override
    Verdict verify(Scenario scenario) {
        Accumulation accumulation = session.accumulation("accumulator", Storage.HEAP);
        return scenario.steps().stream()
                .map(accumulation::readAndApply)
                .filter(Optional::isPresent)
                .findFirst()
                .map(changed -> Verdict.wrong(changed.get()))
                .orElse(Verdict.PASSED);
    }

    @Override
    Shape shape() {
        return anyChanges(session).upTo(12);
    }

    @Override
    List<Class<?>> buildsOn() {
        return List.of();
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(
                        !session.aggregate().isTable(),
                        "Flink passes a table aggregate's rows on at once")
                .or(
                        () ->
                                unless(
                                        session.signature().result().isMutable(),
                                        "the result is immutable"));
    }
}
