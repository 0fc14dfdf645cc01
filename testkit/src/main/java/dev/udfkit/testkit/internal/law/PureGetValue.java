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
    private static final String UNREAD = "the result without the earlier reads";

    PureGetValue(AggregateBench bench) {
        super(Law.PURE_GET_VALUE, bench);
    }

    @Override
    void verify(Scenario scenario) {
        if (bench.abilities().merges() && scenario.variant() % 4 >= 2) {
            verifyAroundMerges(scenario.survivors());
        } else {
            verifyAroundRows(scenario);
        }
    }

    private void verifyAroundMerges(Scenario scenario) {
        Object expected =
                bench.aside(
                        () ->
                                TwoPhases.run(
                                                bench,
                                                scenario,
                                                Storage.OBJECT,
                                                Storage.OBJECT,
                                                false)
                                        .value());
        bench.expectSame(
                expected,
                UNREAD,
                TwoPhases.run(bench, scenario, Storage.OBJECT, Storage.OBJECT, false, Lane::read)
                        .read(),
                scenario);
    }

    private void verifyAroundRows(Scenario scenario) {
        Object expected =
                bench.aside(
                        () ->
                                bench.filledLane("accumulator", Storage.OBJECT, scenario.steps())
                                        .value());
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
        bench.expectSame(expected, UNREAD, lane.read(), scenario);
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
