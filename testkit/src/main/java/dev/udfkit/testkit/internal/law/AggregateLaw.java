package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;

/** A law about accumulators. It compares results, never the accumulators themselves. */
abstract class AggregateLaw extends LawCheck<AggregateBench> {
    AggregateLaw(Law law, AggregateBench bench) {
        super(law, bench);
    }

    /** With retractions if the function can take them. */
    final Shape anyChanges() {
        return Shape.INSERTS.withRetractions(
                bench.abilities().retracts()
                        && !bench.settings().ignoredLaws.containsKey(Law.RETRACTION));
    }

    /**
     * Flink drops a group with its last row and emits no update for it, so there is nothing to
     * compare.
     */
    final Scenario observable(Scenario scenario) {
        return bench.aggregate().hasValue() ? scenario : scenario.untilEmpty();
    }
}
