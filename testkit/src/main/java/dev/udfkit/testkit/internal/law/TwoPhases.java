package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Lane;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Step;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs a scenario as two-phase aggregation does. Steps of part 0 go straight to the global
 * accumulator, and each other run of steps is a bundle with a local accumulator of its own.
 */
final class TwoPhases {
    private TwoPhases() {}

    /** With {@code buffered}, neighbouring bundles are merged with each other first. */
    static Lane run(
            AggregateBench bench,
            Scenario scenario,
            Storage global,
            Storage local,
            boolean buffered) {
        return run(bench, scenario, global, local, buffered, total -> {});
    }

    /** Also does something to the global accumulator before each bundle. */
    static Lane run(
            AggregateBench bench,
            Scenario scenario,
            Storage global,
            Storage local,
            boolean buffered,
            Consumer<Lane> beforeBundle) {
        boolean merges = bench.abilities().merges();
        Lane total = bench.lane(merges ? "global" : "accumulator", global);
        Lane buffer = null;
        for (List<Step> run : scenario.runs()) {
            beforeBundle.accept(total);
            boolean direct = !merges || run.get(0).part() == 0;
            if (buffer != null && (direct || run.get(0).part() == 1)) {
                total.merge(buffer);
                buffer = null;
            }
            if (direct) {
                total.applyAll(run);
            } else if (buffered) {
                buffer = buffer == null ? bench.lane("buffer", local) : buffer;
                buffer.merge(bench.filledLane("local", local, run));
            } else {
                total.merge(bench.filledLane("local", local, run));
            }
        }
        if (buffer != null) {
            total.merge(buffer);
        }
        return total;
    }
}
