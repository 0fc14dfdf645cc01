package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.Origin;
import dev.udfkit.testkit.internal.memory.CallBench;
import dev.udfkit.testkit.internal.memory.Workbench;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import java.util.Optional;

/** A copy made by Java serialization answers as the original does. */
final class FunctionSerialization extends LawCheck<Workbench> {
    private static final int ENOUGH = 20;

    FunctionSerialization(Workbench bench) {
        super(Law.FUNCTION_SERIALIZATION, bench);
    }

    @Override
    void verify(Scenario scenario) {
        Object original;
        try {
            original = bench.plainResult(scenario, Origin.ORIGINAL);
            if (!bench.same(original, bench.plainResult(scenario, Origin.ORIGINAL), scenario)) {
                return;
            }
        } catch (FunctionFailure forAnotherLaw) {
            return;
        }
        bench.newTrace();
        bench.expectSame(
                original,
                "before serialization",
                bench.plainResult(scenario, Origin.COPY),
                scenario);
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.withoutNulls().upTo(4);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(
                !(bench instanceof CallBench) || ((CallBench) bench).isDeterministic(),
                "it is not deterministic, so copies cannot be compared");
    }

    @Override
    int scenarios(int share) {
        return Math.min(share, ENOUGH);
    }

    @Override
    String headline() {
        return "gives another result after Java serialization.";
    }

    @Override
    String advice() {
        return "Every plan sends the function to its tasks serialized, and transient fields arrive empty.\nSet them in open().";
    }
}
