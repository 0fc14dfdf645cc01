package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.internal.memory.AggregateSession;
import dev.udfkit.testkit.internal.memory.Lane;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.scenario.Step;
import java.util.List;
import java.util.function.Consumer;

/** Runs steps as two-phase aggregation does, for laws and for examples. */
public final class TwoPhases {
    private final AggregateSession session;
    private final Storage global;
    private final Storage local;

    public TwoPhases(AggregateSession session, Storage global, Storage local) {
        this.session = session;
        this.global = global;
        this.local = local;
    }

    /**
     * A run of part 0 goes straight to the global accumulator, and any other is a bundle with a
     * local accumulator of its own.
     *
     * @param buffered whether bundles are merged with each other first, up to the next of part 1
     * @param beforeRun does something to the global accumulator
     */
    public Lane run(List<List<Step>> runs, boolean buffered, Consumer<Lane> beforeRun) {
        boolean merges = session.abilities().merges();
        Lane total = session.lane(merges ? "global" : "accumulator", global);
        Lane buffer = null;
        for (List<Step> run : runs) {
            beforeRun.accept(total);
            boolean direct = !merges || run.get(0).part() == 0;
            if (buffer != null && (direct || run.get(0).part() == 1)) {
                total.merge(buffer);
                buffer = null;
            }
            if (direct) {
                total.applyAll(run);
            } else if (buffered) {
                buffer =
                        buffer == null
                                ? session.lane(
                                        "buffer",
                                        local == Storage.SHUFFLED ? Storage.INLINE : local)
                                : buffer;
                buffer.merge(session.filledLane("local", local, run));
            } else {
                total.merge(session.filledLane("local", local, run));
            }
        }
        if (buffer != null) {
            total.merge(buffer);
        }
        return total;
    }
}
