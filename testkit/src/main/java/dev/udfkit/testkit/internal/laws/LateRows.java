package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.memory.TimelineRun;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Advice on a function that a late row makes emit for a time that had ended. */
public final class LateRows extends TimelineLaw {
    LateRows(ProcessSession session) {
        super(
                session,
                "emits for a time that had ended, after a late row.",
                "Flink hands it late rows, and a timer in the past fires at the next watermark.\nDrop a row whose time is not after currentWatermark(), which is null until the first one.");
    }

    @Override
    Verdict verify(Scenario generated) {
        Scenario scenario = Timelines.without(ProcessCall.RESTORE, generated);
        Optional<Step> late = emittedLate(session.play(scenario, false));
        return late.map(
                        row ->
                                Verdict.wrong(
                                        new Verbatim("nothing"),
                                        "for a time before the watermark",
                                        new Verbatim(row.toString())))
                .orElse(Verdict.PASSED);
    }

    /**
     * A timer may also be overdue because another has set it, so it must follow a late row of its
     * key.
     */
    private static Optional<Step> emittedLate(TimelineRun run) {
        Map<Struct, Long> ended = new HashMap<>();
        for (TimelineRun.Moment moment : run.moments) {
            if (moment.step != null
                    && Timelines.isRow(moment.step)
                    && moment.time <= moment.watermark) {
                ended.put(moment.key, moment.watermark);
            } else if (moment.step == null
                    && !moment.output.isEmpty()
                    && moment.time <= ended.getOrDefault(moment.key, Long.MIN_VALUE)) {
                return Optional.of(moment.output.get(0));
            }
        }
        return Optional.empty();
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.withoutNulls().withSmallNumbers().upTo(24);
    }

    @Override
    int scenarios(int share) {
        return 4 * share;
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(session.call().onTime && session.call().hasSets(), "it uses no time");
    }
}
