package dev.udfkit.testkit.internal.inputs;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.core.result.Effort;
import dev.udfkit.testkit.internal.core.search.Stopwatch;
import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one call takes. Steps and the result's size repeat exactly, so their limits are the ones
 * that usually decide. Bytes and time stand behind them, for work in libraries.
 */
final class CallCost {
    static final long MOST_STEPS = 100_000;

    private static final double[] LIMITS = {
        MOST_STEPS, 50_000, 2_000_000, (double) Duration.ofMillis(400).toNanos()
    };

    /** A function whose every call is beyond a limit may take this many times as much. */
    private static final int TIMES_THE_BASE = 4;

    final Run run;

    private final double[] amounts;

    private CallCost(Run run, Effort effort) {
        this.run = run;
        double size = PlainValues.leaves(run.answer).mapToDouble(CallCost::sizeOf).sum();
        this.amounts =
                new double[] {
                    (double) run.trace.steps(), size, effort.allocatedBytes, effort.nanos
                };
    }

    /** The first run down a path loads classes, so a costly one is tried again. */
    static CallCost of(CopyRunner runner, Struct row) {
        CallCost cost = once(runner, row);
        boolean costly =
                IntStream.range(0, LIMITS.length)
                        .anyMatch(i -> cost.amounts[i] * TIMES_THE_BASE > LIMITS[i]);
        return costly && !cost.run.wasStopped() ? once(runner, row) : cost;
    }

    /** Above 1 the call is too costly. */
    double shareOfLimit(CallCost base) {
        double share = 0;
        for (int i = 0; i < LIMITS.length; i++) {
            share =
                    Math.max(
                            share,
                            amounts[i] / Math.max(LIMITS[i], TIMES_THE_BASE * base.amounts[i]));
        }
        return share;
    }

    private static CallCost once(CopyRunner runner, Struct row) {
        AtomicReference<Run> run = new AtomicReference<>();
        Effort effort = Stopwatch.measure(1, () -> run.set(runner.run(row, false)));
        return new CallCost(requireNonNull(run.get()), effort);
    }

    private static double sizeOf(@Nullable Object leaf) {
        if (leaf instanceof Bytes) {
            return ((Bytes) leaf).toArray().length;
        }
        return leaf instanceof String ? ((String) leaf).length() : Long.BYTES;
    }
}
