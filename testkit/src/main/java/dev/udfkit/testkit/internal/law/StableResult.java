package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import java.util.Optional;

/** A result that Flink still holds does not change with the accumulator. */
final class StableResult extends AggregateLaw {
    StableResult(AggregateBench bench) {
        super(Law.STABLE_RESULT, bench);
    }

    @Override
    void verify(Scenario scenario) {
        scenario.steps().forEach(bench.lane("accumulator", Storage.HEAP)::readAndApply);
    }

    @Override
    Shape shape() {
        return anyChanges().upTo(12);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(
                        !bench.aggregate().isTable(),
                        "Flink passes a table aggregate's rows on at once")
                .or(
                        () ->
                                unless(
                                        bench.signature().result().isMutable(),
                                        "the result is immutable"));
    }

    @Override
    String headline() {
        return "returns a result that changes afterwards.";
    }

    @Override
    String advice() {
        return "A streaming GROUP BY compares the results before and after a row. If they share an array or a map\nthey look equal, and no update goes out. Return a copy from getValue.";
    }
}
