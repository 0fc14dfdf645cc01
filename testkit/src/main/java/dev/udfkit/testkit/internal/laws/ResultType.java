package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.function.Evaluator;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;

/** Results are of the declared type and arity. Every law checks that in passing. */
public final class ResultType extends LawCheck<Session<?>> {
    ResultType(Session<?> session) {
        super(
                session,
                "gives a result that does not fit its type.",
                "In every plan Flink trusts the declared type, "
                        + session.signature().result()
                        + ",\nand crashes or drops data further on. Make the result and the type agree.");
    }

    @Override
    Verdict verify(Scenario scenario) {
        return session.match(
                calls -> withoutOverflow(calls.shared(), scenario),
                aggregate -> inPassing(scenario),
                process -> inPassing(scenario));
    }

    private Verdict inPassing(Scenario scenario) {
        session.plain(scenario);
        return Verdict.PASSED;
    }

    private Verdict withoutOverflow(Evaluator instance, Scenario scenario) {
        instance.takeOverflow();
        session.plain(scenario);
        return instance.takeOverflow().map(Verdict::crashed).orElse(Verdict.PASSED);
    }

    @Override
    Shape shape() {
        return plainShape().upTo(6);
    }
}
