package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Lane;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import dev.udfkit.testkit.internal.scenario.Step;
import java.util.Optional;

/** Reading the result changes no later result. */
final class PureGetValue extends AggregateLaw {
    PureGetValue(AggregateBench bench) {
        super(Law.PURE_GET_VALUE, bench);
    }

    @Override
    void verify(Scenario scenario) {
        Object expected = undisturbed(scenario.steps());
        Lane lane = bench.lane("accumulator", Storage.OBJECT);
        for (Step step : scenario.steps()) {
            // Part 0 goes unread, so that shrinking can take out the reads that do no harm.
            if (step.part() != 0) {
                lane.read();
            }
            lane.apply(step);
        }
        if (scenario.variant() % 2 == 1) {
            lane.read();
        }
        bench.expectSame(expected, "the result without the earlier reads", lane.read(), scenario);
    }

    @Override
    Shape shape() {
        return anyChanges().upTo(40);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(bench.aggregate().hasValue(), "it has no emitValue method");
    }

    @Override
    String headline() {
        return "gives another result once " + bench.aggregate().valueMethod() + " has been called.";
    }

    @Override
    String advice() {
        return "GROUP BY and OVER read the result around every row, and keep what the read does to the accumulator.\nWork on a copy, and reset any cache in accumulate, retract and merge.";
    }
}
