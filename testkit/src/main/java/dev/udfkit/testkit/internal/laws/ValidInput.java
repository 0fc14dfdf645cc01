package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;

/** Any value of the argument types is either taken or refused on purpose. */
public final class ValidInput extends LawCheck<Session<?>> {
    ValidInput(Session<?> session) {
        super(
                session,
                "fails on valid input.",
                "In every plan one such row fails the job, and fails it again after each restart.\n"
                        + (session.options().get(Options.NEVER_THROWS)
                                ? "It is held to neverThrows(), so catch it, and give NULL, no row or an error value."
                                : "Handle the value, or refuse it by throwing an IllegalArgumentException yourself.")
                        + "\nIf it cannot occur, say what can with withRange(...), withValues(...) or withGenerator(...).");
    }

    @Override
    Verdict verify(Scenario scenario) {
        session.plain(scenario);
        return Verdict.PASSED;
    }

    @Override
    Shape shape() {
        return plainShape().withoutNulls();
    }

    @Override
    int largeGroups() {
        return 1;
    }

    @Override
    boolean takesEveryKeptInput() {
        return true;
    }
}
