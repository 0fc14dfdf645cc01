package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.memory.TimelineRun;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import java.util.concurrent.atomic.AtomicBoolean;

/** A restore from a checkpoint, at any step, changes nothing in the output. */
public final class Recovery extends TimelineLaw {
    Recovery(ProcessSession session) {
        super(
                session,
                "gives another output after a restore.",
                "After a failure or a savepoint the function is a new object, with only its state and its timers.\nKeep all that it must remember in a @StateHint argument, in fields that Flink stores whole.");
    }

    @Override
    Verdict verify(Scenario scenario) {
        if (Timelines.without(ProcessCall.RESTORE, scenario).size() == scenario.size()) {
            return Verdict.undecided("no timeline has a restore");
        }
        AtomicBoolean firedEarly = new AtomicBoolean();
        Verdict verdict =
                compare(
                        () -> plainly(scenario),
                        "without the restore",
                        () -> {
                            TimelineRun run = session.play(scenario, false);
                            firedEarly.set(run.hasFiredAtARestore());
                            return run.result();
                        },
                        scenario);
        return firedEarly.get()
                ? Verdict.undecided("timers in the past fire at each restore")
                : verdict;
    }

    @Override
    int largeGroups() {
        return 1;
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.upTo(24);
    }
}
