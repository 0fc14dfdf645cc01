package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import java.util.Optional;

/** The output is the same with the state in RocksDB as with the state on the heap. */
public final class StateBackends extends TimelineLaw {
    private static final int COST = 4;

    StateBackends(ProcessSession session) {
        super(
                session,
                "gives another output on RocksDB.",
                "On the heap a view hands out the stored object, and RocksDB a copy. They also iterate in different orders.\nPut a value back after you change it, and sort what you read from a MapView.");
    }

    @Override
    Verdict verify(Scenario scenario) {
        return compare(
                () -> plainly(scenario),
                "on the heap",
                () -> session.play(Timelines.without(ProcessCall.RESTORE, scenario), true).result(),
                scenario);
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.upTo(24);
    }

    @Override
    int scenarios(int share) {
        return share / COST + 1;
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(!session.process().plan().stateTypes().isEmpty(), "it has no state");
    }
}
