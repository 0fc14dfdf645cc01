package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import java.util.List;
import java.util.Optional;

/** A new accumulator has a result. */
public final class EmptyAccumulator extends LawCheck<AggregateSession> {
    EmptyAccumulator(AggregateSession session) {
        super(
                session,
                "has no result for an empty accumulator.",
                "A streaming GROUP BY reads the result before a group's first row, and after its last retraction.\nReturn NULL, or the neutral value, when there are no rows.");
    }

    @Override
    Verdict verify(Scenario scenario) {
        session.plain(new Scenario(List.of()));
        return Verdict.PASSED;
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(session.aggregate().hasValue(), NO_EMIT_VALUE);
    }

    @Override
    int scenarios(int share) {
        return 0;
    }
}
