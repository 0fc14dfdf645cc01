package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Retracting a row leaves what there would be without it. */
public final class Retraction extends LawCheck<AggregateSession> {
    Retraction(AggregateSession session) {
        super(
                session,
                "gives a wrong result after a retraction.",
                "GROUP BY retracts on updating input, and a bounded OVER window as rows leave its frame.\nUndo all that accumulate does. Count duplicates, and keep what is needed to find the runner-up.");
    }

    @Override
    Verdict verify(Scenario whole) {
        Scenario scenario = observable(session, whole);
        return judge.isResultOf(
                scenario,
                session.filledAccumulation("accumulator", Storage.OBJECT, scenario.steps())
                        .value());
    }

    /** A fault may show after an earlier step, and be hidden again by the end. */
    @Override
    List<Scenario> near(Scenario scenario) {
        return IntStream.iterate(scenario.size(), end -> end > 1, end -> end - 1)
                .limit(32)
                .mapToObj(end -> scenario.withSteps(scenario.steps().subList(0, end)))
                .collect(toList());
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.withResidues();
    }

    @Override
    Optional<String> whyNotApplicable() {
        return session.abilities().whyNoRetract();
    }

    @Override
    int scenarios(int share) {
        return 2 * share;
    }

    @Override
    int largeGroups() {
        return 2;
    }

    @Override
    boolean readsOnlyAtTheEnd() {
        return true;
    }
}
