package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** The order of the rows does not matter. */
final class OrderIndependence extends AggregateLaw {
    OrderIndependence(AggregateBench bench) {
        super(Law.ORDER_INDEPENDENCE, bench);
    }

    @Override
    void verify(Scenario scenario) {
        List<Step> steps = new ArrayList<>(scenario.steps());
        if (scenario.variant() % 2 == 0) {
            Collections.reverse(steps);
        } else {
            Collections.shuffle(steps, new Random(scenario.variant()));
        }
        bench.expectResult(
                scenario, bench.filledLane("accumulator", Storage.OBJECT, steps).value());
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(!bench.settings().orderSensitive, "the test declares it order-sensitive");
    }

    @Override
    String headline() {
        return "gives another result for the same rows in another order.";
    }

    @Override
    String advice() {
        return "Parallel sources, batch sorts and HOP windows all reorder rows.\nBreak ties by value and sort what you return. If order is meant to count, say orderSensitive().";
    }
}
