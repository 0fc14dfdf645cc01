package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.process.ProcessPlan;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.memory.TimelinePlayer;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Advice on state that stays after the last timer, and has no TTL. */
public final class LeftoverState extends TimelineLaw {
    LeftoverState(ProcessSession session) {
        super(
                session,
                "keeps state for ever.",
                "Each key that has ever had a row stays in every checkpoint. That is right for a running total.\nOtherwise clear it when the key's work is done, or give it a TTL with @StateHint(ttl = ...).");
    }

    @Override
    Verdict verify(Scenario generated) {
        // Flink stores new state even for a row that the function drops, and late rows are few.
        Scenario scenario = timelines.withoutLateRows(generated);
        try (TimelinePlayer player = session.player(false)) {
            session.trace().show(player.run);
            if (player.play(Timelines.without(ProcessCall.RESTORE, scenario))
                    .end()
                    .cutAt()
                    .isPresent()) {
                return NO_END;
            }
            Map<String, Long> sizes = player.stateSizes();
            String left =
                    withoutTtl()
                            .filter(state -> sizes.getOrDefault(state, 0L) > 0)
                            .collect(joining(", "));
            return left.isEmpty()
                    ? Verdict.PASSED
                    : Verdict.wrong(
                            new Verbatim("no state"),
                            "after the last timer",
                            new Verbatim(left + " is left"));
        }
    }

    private Stream<String> withoutTtl() {
        ProcessPlan plan = session.process().plan();
        return plan.stateTypes().keySet().stream()
                .filter(state -> !plan.timesToLive().containsKey(state));
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.withoutNulls().withSmallNumbers().upTo(24);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(withoutTtl().findAny().isPresent(), "all of its state expires");
    }
}
