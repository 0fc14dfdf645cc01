package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.Workbench;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;

/** Any value of the argument types is either taken or refused on purpose. */
final class ValidInput extends LawCheck<Workbench> {
    ValidInput(Workbench bench) {
        super(Law.VALID_INPUT, bench);
    }

    @Override
    void verify(Scenario scenario) {
        bench.plainResult(scenario);
    }

    @Override
    Shape shape() {
        return bench.plainShape().withoutNulls();
    }

    @Override
    String headline() {
        return "fails on valid input.";
    }

    @Override
    String advice() {
        return "In every plan one such row fails the job, and fails it again after each restart.\nHandle the value, or refuse it with an IllegalArgumentException.\nIf it cannot occur, say what can with withValues(...) or withGenerator(...).";
    }
}
