package dev.udfkit.testkit.internal.cluster;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * A running job that the test leads from one {@link Event#PAUSE} to the next. Once the job has
 * failed, each step does nothing, and {@link #finish} throws the failure.
 */
public final class Playback {
    private static final Duration PATIENCE = Duration.ofMillis(500);

    private final Job job;
    private final Job.Definition definition;
    private final Channel channel;
    private final long start;
    private Execution execution;
    private int pausesPassed;
    private int restores;
    private boolean isLed;

    Playback(Job job, Job.Definition definition, Execution execution) {
        this.job = job;
        this.definition = definition;
        this.channel = job.channel();
        this.start = channel.ttlClock.get();
        this.execution = execution;
    }

    public void playToNextPause() {
        if (isLed) {
            channel.gate.release(++pausesPassed, watermarks());
        } else {
            // VALUES keeps no position, so a restore is right only once a checkpoint has seen it
            // ended.
            execution.awaitEndOf(job.dataflow().unscriptedSources());
        }
        isLed = true;
        settle();
    }

    /**
     * Fails the job, which restores the checkpoint of this pause. Flink's sources forget their
     * watermarks then. These emit them again, so that the same rows are late.
     */
    public void crash() {
        execution.requireNoFailureBut(ScriptReader.CRASH);
        CompletableFuture<Void> restore = channel.nextRestore();
        channel.gate.crash(watermarks());
        awaitRestore(restore);
    }

    /** Stops with a savepoint, and goes on in a new job with one more subtask. */
    public void rescale() {
        CompletableFuture<Void> restore = channel.nextRestore();
        channel.gate.release(pausesPassed, watermarks());
        execution = job.rescale(execution, definition);
        awaitRestore(restore);
    }

    /** How many crashes and rescales the sources have come back from, at their saved positions. */
    public int restores() {
        return restores;
    }

    public void setTtlClock(Duration sinceStart) {
        channel.ttlClock.set(start + sinceStart.toMillis());
    }

    /** Raises every table's watermark. */
    public void advanceEventTime(long millis) {
        raiseWatermarks(millis);
        settle();
    }

    /** All keyed state and timers. Needs {@link Job#tapState}. */
    public List<StateEntry> state() {
        List<StateEntry> state = readState();
        List<Long> before;
        // Flink may interrupt the timers that are due for a checkpoint, and fire the rest after it.
        do {
            before = timers(state);
            settle();
            state = readState();
        } while (!timers(state).equals(before));
        return state;
    }

    /** Runs to the end of the input, or throws {@link JobFailure}. */
    public void finish() {
        if (isLed) {
            drain();
        }
        channel.gate.open();
        // Tasks end at a last checkpoint. Flink asks for it only once, though it can be declined,
        // and not at all if it has restored some tasks that had ended.
        while (restores > 0 && !execution.hasEnded()) {
            execution.checkpoint();
        }
        while (!execution.endsWithin(PATIENCE)) {
            // Any earlier, a checkpoint would cut a mini-batch short.
            if (channel.scripts.isEmpty() || channel.gate.allEnded()) {
                execution.tryCheckpoint();
            }
        }
        execution.finish();
    }

    /** Ends the job without ending its input. Throws {@link JobFailure} if it has failed. */
    public void abandon() {
        if (execution.hasEnded()) {
            execution.finish();
        }
        execution.cancel();
    }

    /** Waits until all sources stand at their pause, and all before it has reached the sinks. */
    private void settle() {
        do {
            if (!execution.reaches(channel.gate.allWaiting())) {
                return;
            }
            execution.checkpoint();
        } while (channel.gate.takeEarlySnapshot() && !execution.hasEnded());
    }

    /**
     * The last watermark overtakes neither asynchronous calls, whose retries Flink gives up at the
     * end of input, nor timers that a checkpoint has interrupted.
     */
    private void drain() {
        raiseWatermarks(Long.MAX_VALUE);
        execution.reaches(
                CompletableFuture.allOf(channel.drains.toArray(new CompletableFuture<?>[0])));
    }

    private void raiseWatermarks(long millis) {
        channel.scripts.values().forEach(script -> script.noteWatermark(millis));
        channel.gate.release(pausesPassed, watermarks());
    }

    private List<StateEntry> readState() {
        List<StateEntry> entries = new ArrayList<>();
        for (KeyedState<?> state : channel.keyedState.values()) {
            if (execution.hasEnded()) {
                break;
            }
            CompletableFuture<List<StateEntry>> read = state.entries(job.dataflow());
            if (execution.reaches(read)) {
                entries.addAll(read.join());
            }
        }
        return entries;
    }

    private static List<Long> timers(List<StateEntry> state) {
        return state.stream()
                .flatMapToLong(entry -> entry.timer.stream())
                .sorted()
                .boxed()
                .collect(toList());
    }

    private void awaitRestore(CompletableFuture<Void> restore) {
        if (execution.reaches(restore)) {
            restores++;
            settle();
        }
    }

    private Map<Script, Long> watermarks() {
        return channel.scripts.values().stream()
                .collect(toMap(script -> script, Script::watermark));
    }
}
