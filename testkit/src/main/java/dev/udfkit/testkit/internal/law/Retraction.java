package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import java.util.Optional;

/** Retracting a row leaves what there would be without it. */
final class Retraction extends AggregateLaw {
    Retraction(AggregateBench bench) {
        super(Law.RETRACTION, bench);
    }

    @Override
    void verify(Scenario whole) {
        Scenario scenario = observable(whole);
        bench.expectResult(
                scenario,
                bench.filledLane("accumulator", Storage.OBJECT, scenario.steps()).value());
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.withRetractions(true);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return bench.abilities().whyNoRetract();
    }

    @Override
    int scenarios(int share) {
        return 2 * share;
    }

    @Override
    String headline() {
        return "gives a wrong result after a retraction.";
    }

    @Override
    String advice() {
        return "GROUP BY retracts on updating input, and a bounded OVER window as rows leave its frame.\nUndo all that accumulate does. Count duplicates, and keep what is needed to find the runner-up.";
    }
}
