package dev.udfkit.testkit.internal.cluster;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Holds a job's sources at each {@link Event#PAUSE}, until the test's thread lets them go on. */
final class Gate {
    /** What each reader that is alive has last been seen to wait on. */
    private final Map<ScriptReader, @Nullable Signal> readers = new HashMap<>();

    private volatile Signal signal = new Signal(0, Map.of());
    private CompletableFuture<Void> allWaiting = new CompletableFuture<>();
    private boolean crashDue;
    private boolean snapshotWasEarly;
    private boolean anyEnded;

    Signal signal() {
        return signal;
    }

    synchronized void enter(ScriptReader reader) {
        readers.put(reader, null);
    }

    synchronized void leave(ScriptReader reader) {
        readers.remove(reader);
        announceIfAllWait();
    }

    synchronized void end(ScriptReader reader) {
        anyEnded = true;
        leave(reader);
    }

    /** Whether every reader that has started is at the end of its input. */
    synchronized boolean allEnded() {
        return anyEnded && readers.isEmpty();
    }

    /** Returns true if the reader is to fail the job instead of waiting. */
    synchronized boolean waitOn(ScriptReader reader, Signal seen) {
        if (crashDue) {
            crashDue = false;
            return true;
        }
        readers.put(reader, seen);
        announceIfAllWait();
        return false;
    }

    synchronized void noteSnapshot(ScriptReader reader) {
        snapshotWasEarly |= readers.get(reader) != signal;
    }

    /** Whether a reader was not yet waiting at some snapshot since the last call. */
    synchronized boolean takeEarlySnapshot() {
        boolean early = snapshotWasEarly;
        snapshotWasEarly = false;
        return early;
    }

    /** Completes when every reader that has started waits for the next signal. */
    synchronized CompletableFuture<Void> allWaiting() {
        allWaiting = new CompletableFuture<>();
        announceIfAllWait();
        return allWaiting;
    }

    /** Lets the readers pass this many pauses in all, and has them emit these watermarks. */
    synchronized void release(int pauses, Map<Script, Long> watermarks) {
        Signal previous = signal;
        signal = new Signal(pauses, watermarks);
        previous.superseded.complete(null);
    }

    synchronized void crash(Map<Script, Long> watermarks) {
        crashDue = true;
        release(signal.pauses, watermarks);
    }

    void open() {
        release(Integer.MAX_VALUE, Map.of());
    }

    private void announceIfAllWait() {
        if (!readers.isEmpty() && readers.values().stream().allMatch(seen -> seen == signal)) {
            allWaiting.complete(null);
        }
    }

    /** The gate's position. */
    static final class Signal {
        final int pauses;
        final Map<Script, Long> watermarks;
        final CompletableFuture<Void> superseded = new CompletableFuture<>();

        Signal(int pauses, Map<Script, Long> watermarks) {
            this.pauses = pauses;
            this.watermarks = watermarks;
        }

        boolean isOpen() {
            return pauses == Integer.MAX_VALUE;
        }
    }
}
