package dev.udfkit.testkit.internal.core.memory;

import dev.udfkit.testkit.internal.core.scenario.Step;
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
    public Accumulation run(
            List<List<Step>> runs, boolean buffered, Consumer<Accumulation> beforeRun) {
        boolean merges = session.abilities().merges();
        Accumulation total = session.accumulation(merges ? "global" : "accumulator", global);
        Accumulation buffer = null;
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
                                ? session.accumulation(
                                        "buffer",
                                        local == Storage.SHUFFLED ? Storage.INLINE : local)
                                : buffer;
                buffer.merge(session.filledAccumulation("local", local, run));
            } else {
                total.merge(session.filledAccumulation("local", local, run));
            }
        }
        if (buffer != null) {
            total.merge(buffer);
        }
        return total;
    }
}
