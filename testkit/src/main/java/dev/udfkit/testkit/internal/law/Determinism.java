package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.function.Origin;
import dev.udfkit.testkit.internal.memory.CallBench;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A function that claims to be deterministic gives the same answer again. */
final class Determinism extends LawCheck<CallBench> {
    private static final int REMEMBERED = 64;
    private static final int NEW_INSTANCE_EVERY = 10;

    /** Answers from earlier in the run, by when a clock has moved on. */
    private final Map<Struct, @Nullable Object> earlier = new HashMap<>();

    Determinism(CallBench bench) {
        super(Law.DETERMINISM, bench);
    }

    @Override
    void verify(Scenario scenario) {
        Struct row = scenario.steps().get(0).row();
        Object first = bench.call(row);
        scenario.addedRows().stream().skip(1).forEach(bench::call);
        bench.expectSame(first, "its answer in step 1", bench.call(row), scenario);
        if (earlier.containsKey(row)) {
            bench.expectSame(earlier.get(row), "its answer earlier in this run", first, scenario);
        } else if (earlier.size() < REMEMBERED) {
            earlier.put(row, first);
        }
        if (scenario.variant() % NEW_INSTANCE_EVERY == NEW_INSTANCE_EVERY - 1) {
            Scenario alone = scenario.withSteps(scenario.steps().subList(0, 1));
            bench.expectSame(
                    bench.aside(() -> bench.plainResult(alone, Origin.COPY)),
                    "the answer of a new instance",
                    first,
                    scenario);
        }
    }

    @Override
    Shape shape() {
        return bench.plainShape();
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(bench.isDeterministic(), "it does not claim to be deterministic");
    }

    @Override
    String headline() {
        return "gives different answers to the same call.";
    }

    @Override
    String advice() {
        return "Flink computes a call on literals once, when it plans, and calls again to retract a row.\nDrop the state, the clock or the dice, or return false from isDeterministic().";
    }
}
