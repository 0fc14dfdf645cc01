package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.value.Bag;
import java.util.List;
import java.util.function.Supplier;

/** A law or a piece of advice that only a process table function has. */
abstract class TimelineLaw extends LawCheck<ProcessSession> {
    static final Verdict NO_END = Verdict.undecided("its timers have no end");

    final Timelines timelines;

    TimelineLaw(ProcessSession session, String headline, String advice) {
        super(session, headline, advice);
        this.timelines = session.timelines();
    }

    /**
     * The timeline that the report shows is the one of {@code actual}. A difference counts only if
     * the expected result repeats.
     */
    final Verdict compare(
            Supplier<Bag> expected, String why, Supplier<Bag> actual, Scenario scenario) {
        Bag first = session.aside(expected);
        Verdict verdict = judge.agrees(first, why, actual.get(), scenario);
        return verdict.fails() && judge.agrees(first, "", session.aside(expected), scenario).fails()
                ? Verdict.undecided("its output does not repeat")
                : verdict;
    }

    final Bag plainly(Scenario scenario) {
        return session.plain(scenario, session.shared());
    }

    @Override
    List<Class<?>> buildsOn() {
        return List.of(Determinism.class, IndependentKeys.class);
    }

    @Override
    final List<Scenario> near(Scenario scenario) {
        return List.of(scenario);
    }
}
