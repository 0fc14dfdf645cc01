package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.scenario.Scenario;
import java.util.Optional;

/** A new accumulator has a result. */
final class EmptyAccumulator extends AggregateLaw {
    EmptyAccumulator(AggregateBench bench) {
        super(Law.EMPTY_ACCUMULATOR, bench);
    }

    @Override
    void verify(Scenario scenario) {
        bench.plainResult(scenario);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(bench.aggregate().hasValue(), "it has no emitValue method");
    }

    @Override
    int scenarios(int share) {
        return 0;
    }

    @Override
    String headline() {
        return "has no result for an empty accumulator.";
    }

    @Override
    String advice() {
        return "A streaming GROUP BY reads the result before a group's first row, and after its last retraction.\nReturn NULL, or the neutral value, when there are no rows.";
    }
}
