package dev.udfkit.testkit.internal.core.memory;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.process.ProcessOperator;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.ProcessInstance;
import dev.udfkit.testkit.internal.core.function.ProcessTarget;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.TemporaryClassLoaderContext;
import org.apache.flink.util.function.FunctionWithException;
import org.apache.flink.util.function.ThrowingConsumer;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * Takes Flink's operator through the steps of one timeline. Its methods throw {@link
 * FunctionFailure}.
 */
public final class TimelinePlayer implements AutoCloseable {
    /** The timers that a key gets, besides a few for each of its rows. */
    public static final int FEW_TIMERS = 100;

    public static final int ENDLESS = CallSession.ENDLESS;
    private static final int TIMERS_PER_ROW = 8;

    public final TimelineRun run;

    private final ProcessTarget target;
    private final ProcessInstance instance;
    private final Timelines timelines;
    private final Watchdog watchdog;
    private final boolean onRocksDb;
    private final int timersOfAKey;

    /** Counted by key, so that where one is cut short does not depend on the others. */
    private final Map<Struct, Integer> timersLeft = new HashMap<>();

    private final Set<Struct> cutKeys = new HashSet<>();

    private @Nullable ProcessOperator operator;
    private long watermark = Long.MIN_VALUE;
    private long watermarkBefore = Long.MIN_VALUE;
    private long ttlClock;

    TimelinePlayer(
            ProcessTarget target, ProcessInstance instance, boolean onRocksDb, int timersOfAKey) {
        this.target = target;
        this.instance = instance;
        this.onRocksDb = onRocksDb;
        this.timersOfAKey = timersOfAKey;
        this.timelines = new Timelines(target.call());
        this.watchdog = target.subject().watchdog();
        this.run = new TimelineRun(target);
    }

    @CanIgnoreReturnValue
    public TimelinePlayer play(Scenario scenario) {
        return play(timelines.withWholeUpdates(scenario));
    }

    /** The steps may take back rows from before a restore. */
    @CanIgnoreReturnValue
    public TimelinePlayer play(List<Step> steps) {
        steps.forEach(this::play);
        return this;
    }

    /**
     * Fires the remaining timers in the order of their times, as a stream does that goes on without
     * rows.
     */
    @CanIgnoreReturnValue
    public TimelineRun end() {
        while (target.call().hasWatermarks() && watermark < Long.MAX_VALUE) {
            OptionalLong next = running().earliestTimer();
            if (next.isEmpty()) {
                break;
            }
            advance(Math.max(next.getAsLong(), watermark + 1));
            run.lastWatermarks.add(watermark);
        }
        run.hasEnded = true;
        return run;
    }

    /** The bytes that each state holds. */
    public Map<String, Long> stateSizes() {
        return ask("Flink's serialization of its state", ProcessOperator::stateSizes);
    }

    public byte[] savepoint() {
        return target.call().hasSets()
                ? ask("a checkpoint", ProcessOperator::savepoint)
                : new byte[0];
    }

    /**
     * Goes on in a new operator, with a new function. The watermark is sent again, so that the same
     * rows are late.
     */
    public void restore(byte[] savepoint) {
        close();
        operator = instance.start(onRocksDb, savepoint, new Listener());
        operator.setTtlClock(ttlClock);
        if (watermark > Long.MIN_VALUE) {
            int before = run.moments.size();
            advance(watermark);
            run.hasFiredAtARestore |= run.moments.size() > before;
        }
    }

    @Override
    public void close() {
        ProcessOperator open = operator;
        operator = null;
        if (open != null) {
            instance.stop(open);
        }
    }

    private void play(Step step) {
        int event = Timelines.event(step);
        long time = Timelines.time(step);
        Struct key = timelines.keyOf(step);
        if (event == ProcessCall.WATERMARK
                ? time <= watermark
                : Timelines.isRow(step) && cutKeys.contains(key)) {
            return;
        }
        run.add(new TimelineRun.Moment(step, key, time, watermark, null));
        if (event == ProcessCall.WATERMARK) {
            advance(time);
        } else if (event == ProcessCall.RESTORE) {
            restore(savepoint());
        } else if (event == ProcessCall.ELAPSE) {
            ttlClock += time;
            running().setTtlClock(ttlClock);
        } else {
            timersLeft.put(key, timersLeft.getOrDefault(key, timersOfAKey) + TIMERS_PER_ROW);
            tell("eval", running -> running.row(event, step.kind(), timelines.valuesOf(step)));
        }
    }

    private void advance(long time) {
        watermarkBefore = watermark;
        watermark = time;
        tell("onTimer", running -> running.watermark(time));
    }

    private void tell(String method, ThrowingConsumer<ProcessOperator, Exception> event) {
        ProcessOperator unused =
                ask(
                        method,
                        running -> {
                            event.accept(running);
                            return running;
                        });
    }

    private <T> T ask(
            String method, FunctionWithException<ProcessOperator, T, Exception> question) {
        ProcessOperator running = running();
        TemporaryClassLoaderContext context =
                TemporaryClassLoaderContext.of(target.subject().classLoader());
        try (context) {
            return watchdog.call(method, null, () -> question.apply(running));
        }
    }

    private ProcessOperator running() {
        if (operator == null) {
            restore(new byte[0]);
        }
        return requireNonNull(operator);
    }

    private final class Listener implements ProcessOperator.Listener {
        @Override
        public boolean fires(Struct key, @Nullable String name, long time) {
            if (cutKeys.contains(key)) {
                return false;
            }
            TimelineRun.Moment timer =
                    new TimelineRun.Moment(null, key, time, watermarkBefore, name);
            run.add(timer);
            if (timersLeft.compute(key, (same, left) -> (left == null ? timersOfAKey : left) - 1)
                    <= 0) {
                cutKeys.add(key);
                run.cutAt = run.cutAt == null ? timer : run.cutAt;
            }
            return true;
        }

        @Override
        public void emitted(@Nullable Object collected, RowKind kind, Struct row) {
            TimelineRun.Moment now = run.moments.get(run.moments.size() - 1);
            now.output.add(new Step(kind, row, 0));
            if (now.output.size() > ENDLESS) {
                throw FunctionFailure.endless(now.step == null ? "onTimer" : "eval", ENDLESS);
            }
            target.requireAllOf(collected, row);
        }
    }
}
