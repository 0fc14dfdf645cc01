package dev.udfkit.testkit.internal.law;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Lane;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import dev.udfkit.testkit.internal.value.Bag;
import java.util.Optional;

/** The updates of {@code emitUpdateWithRetract} add up to what {@code emitValue} gives. */
final class IncrementalEmit extends AggregateLaw {
    IncrementalEmit(AggregateBench bench) {
        super(Law.INCREMENTAL_EMIT, bench);
    }

    @Override
    void verify(Scenario whole) {
        Scenario scenario = whole.untilEmpty();
        Lane lane =
                bench.groupByLane(
                        "accumulator",
                        scenario.variant() % 2 == 0 ? Storage.HEAP : Storage.ROCKSDB);
        lane.applyAll(scenario.steps());
        Bag emitted = (Bag) requireNonNull(lane.value());
        if (bench.aggregate().hasValue()) {
            bench.expectResult(scenario, emitted);
        } else if (!emitted.strayRetractions().isEmpty()) {
            throw new Mismatch(
                    Bag.of(emitted.rows()), "only emitted rows can be retracted", emitted);
        }
    }

    @Override
    Shape shape() {
        return anyChanges().upTo(40);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(bench.aggregate().emitsUpdates(), "it has no emitUpdateWithRetract method");
    }

    @Override
    String headline() {
        return "emits updates that do not add up to its result.";
    }

    @Override
    String advice() {
        return "flatAggregate calls emitUpdateWithRetract once after each row, and drops what it writes to the\naccumulator. Note the previous result in accumulate and retract instead.";
    }
}
