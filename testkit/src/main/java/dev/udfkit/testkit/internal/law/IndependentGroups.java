package dev.udfkit.testkit.internal.law;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.function.Aggregator;
import dev.udfkit.testkit.internal.function.Metrics;
import dev.udfkit.testkit.internal.function.Origin;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Lane;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import dev.udfkit.testkit.internal.scenario.Step;
import java.util.List;

/** A group's result does not depend on the other groups that the instance serves. */
final class IndependentGroups extends AggregateLaw {
    IndependentGroups(AggregateBench bench) {
        super(Law.INDEPENDENT_GROUPS, bench);
    }

    @Override
    void verify(Scenario scenario) {
        List<Step> mine =
                scenario.steps().stream().filter(step -> step.part() % 2 == 0).collect(toList());
        Object alone = bench.aside(() -> bench.plainResult(scenario.withSteps(mine), Origin.COPY));
        try (Aggregator instance = bench.aggregate().open(Origin.COPY, new Metrics())) {
            List<Lane> groups =
                    List.of(
                            bench.lane("group 1", Storage.OBJECT, instance),
                            bench.lane("group 2", Storage.OBJECT, instance));
            scenario.steps().forEach(step -> groups.get(step.part() % 2).apply(step));
            groups.get(1).read();
            bench.expectSame(alone, "the result of group 1 alone", groups.get(0).read(), scenario);
        }
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.upTo(24);
    }

    @Override
    int scenarios(int share) {
        return share / 2 + 1;
    }

    @Override
    String headline() {
        return "lets one group affect another.";
    }

    @Override
    String advice() {
        return "In every plan one instance serves many groups, and its fields are not checkpointed.\nKeep all state in the accumulator, and let createAccumulator make new objects.";
    }
}
