package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.Workbench;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;

/**
 * Results are of the declared type and arity. Every law checks that in passing; this one names it.
 */
final class ResultType extends LawCheck<Workbench> {
    ResultType(Workbench bench) {
        super(Law.RESULT_TYPE, bench);
    }

    @Override
    void verify(Scenario scenario) {
        bench.plainResult(scenario);
    }

    @Override
    Shape shape() {
        return bench.plainShape().upTo(6);
    }

    @Override
    int scenarios(int share) {
        return share / 2 + 1;
    }

    @Override
    String headline() {
        return "gives a result that does not fit its type.";
    }

    @Override
    String advice() {
        return "In every plan Flink trusts the declared type, "
                + bench.signature().result()
                + ",\nand crashes or drops data further on. Make the result and the type agree.";
    }
}
