package dev.udfkit.testkit.internal.laws.threads;

import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/** Finds the threads of a group that do not end. */
final class LeftThreads {
    /** The JVM starts these on whichever thread first needs them, and nobody can stop them. */
    private static final Pattern OF_THE_JVM =
            Pattern.compile(
                    "ForkJoinPool\\.commonPool-.*|CompletableFutureDelayScheduler|HttpClient-\\d+-.*|Keep-Alive-.*|process reaper.*"
                            + "|Cleaner-\\d+|Java2D Disposer|AWT-.*|VirtualThread-unparker|udfkit-subtask");

    /** If all wait without a time limit for this long, nothing is going to wake them. */
    private static final Duration ASLEEP = Duration.ofMillis(400);

    private static final Duration POLL = Duration.ofMillis(1);

    private LeftThreads() {}

    /** Gives them time to end. A check that finds none does not wait. */
    static List<Thread> of(ThreadGroup group, Duration grace) {
        long start = System.nanoTime();
        long lastAwake = start;
        while (true) {
            List<Thread> left =
                    in(group).stream()
                            .filter(thread -> !OF_THE_JVM.matcher(thread.getName()).matches())
                            .collect(toList());
            long now = System.nanoTime();
            if (left.stream().anyMatch(thread -> thread.getState() != Thread.State.WAITING)) {
                lastAwake = now;
            }
            if (left.isEmpty()
                    || now - lastAwake > ASLEEP.toNanos()
                    || now - start > grace.toNanos()) {
                return left;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    static List<Thread> in(ThreadGroup group) {
        Thread[] threads = new Thread[2 * group.activeCount() + 8];
        return Arrays.asList(threads).subList(0, group.enumerate(threads));
    }
}
