package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.memory.TimelineRun;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import java.util.List;
import java.util.Optional;

/** Once the rows have ended, so do the timers. */
public final class TimersEnd extends TimelineLaw {
    TimersEnd(ProcessSession session) {
        super(
                session,
                "sets timers without end.",
                "A key that has gone quiet keeps its timer for ever, and a bounded job never finishes.\nIn onTimer, set the next timer only while the key has work left.");
    }

    @Override
    Verdict verify(Scenario scenario) {
        return verdictOn(session.playOut(scenario));
    }

    /** For examples too. */
    public static Verdict verdictOn(TimelineRun run) {
        return ProcessSession.isEndless(run)
                ? Verdict.wrong(
                        new Verbatim("a last timer"), "", new Verbatim("each timer sets another"))
                : Verdict.PASSED;
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.withSmallNumbers().upTo(24);
    }

    @Override
    int scenarios(int share) {
        return share / 2 + 1;
    }

    @Override
    List<Class<?>> buildsOn() {
        return List.of();
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(
                session.call().hasWatermarks() && session.call().hasSets(), "it has no timers");
    }
}
