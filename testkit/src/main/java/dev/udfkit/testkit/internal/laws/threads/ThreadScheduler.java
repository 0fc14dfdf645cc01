package dev.udfkit.testkit.internal.laws.threads;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.Site;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread run at a time, from one use of shared state to the next. It only ever delays a
 * thread, as an operating system may, so whatever happens under it can happen in a job. That holds
 * for any kind of lock, none of which it needs to know.
 */
final class ThreadScheduler {
    private static final int MOST_TURNS = 200;

    /** After so many stops at one place, a thread is in a loop, and runs through. */
    private static final int STOPS_PER_SITE = 12;

    private static final Duration POLL = Duration.ofNanos(30_000);

    /** A thread that has been woken still looks asleep until it gets a core. */
    private static final Duration WAKING = Duration.ofNanos(150_000);

    /** A thread that runs for longer spins, or waits for the network. */
    private static final Duration PATIENCE = Duration.ofMillis(300);

    /** How long the first callback at a place waits for another to get there. */
    private static final Duration COMPANY = Duration.ofMillis(10);

    private final Schedule schedule;
    private final ThreadGroup group;
    private final List<Thread> subtasks = new ArrayList<>();
    private final List<Stop> waiting = new ArrayList<>();
    private final Map<Thread, Map<Site, Integer>> stops = new HashMap<>();
    private final Set<Site> visited = new LinkedHashSet<>();
    private final Set<Thread> notAwaited = new HashSet<>();
    private volatile boolean on;
    private @Nullable Collision collision;
    private @Nullable Stop waking;
    private int taken;
    private boolean delayed;
    private Duration duration = Duration.ZERO;

    ThreadScheduler(Schedule schedule, ThreadGroup group) {
        this.schedule = schedule;
        this.group = group;
    }

    boolean isOn() {
        return on;
    }

    /** Where threads have stopped, in the order in which they first did. */
    Stream<Site> places() {
        return visited.stream();
    }

    Duration duration() {
        return duration;
    }

    synchronized Optional<Collision> collision() {
        return Optional.ofNullable(collision);
    }

    /**
     * Stops the calling thread until it is its turn.
     *
     * @param unsafe the object that it is about to write to, if no other thread may do so too
     */
    void await(Site site, @Nullable Object unsafe) {
        Stop stop = new Stop(site, unsafe);
        if (enter(stop)) {
            // An interrupt is the function's to see, and must not let the thread through.
            stop.turn.acquireUninterruptibly();
            synchronized (this) {
                waking = waking == stop ? null : waking;
            }
        }
    }

    /** Starts the subtasks, and hands out turns until they are done or the time is up. */
    void run(List<Subtask> toStart, Duration allowed) {
        long start = System.nanoTime();
        long end = start + allowed.plus(schedule.delay).toNanos();
        on = true;
        try {
            for (Subtask subtask : toStart) {
                subtasks.add(subtask.start());
                awaitQuiet();
            }
            while (taken < MOST_TURNS
                    && collision().isEmpty()
                    && System.nanoTime() < end
                    && subtasks.stream().anyMatch(Thread::isAlive)) {
                next().ifPresentOrElse(this::release, () -> pause(POLL));
                awaitQuiet();
            }
        } finally {
            duration = Duration.ofNanos(System.nanoTime() - start);
            synchronized (this) {
                on = false;
                waiting.forEach(stop -> stop.turn.release());
            }
        }
    }

    private synchronized boolean enter(Stop stop) {
        int count =
                stops.computeIfAbsent(stop.thread, unused -> new HashMap<>())
                        .merge(stop.site, 1, Integer::sum);
        if (!on || count > STOPS_PER_SITE || isInitializingAClass()) {
            return false;
        }
        for (Stop other : waiting) {
            if (stop.unsafe != null && stop.unsafe == other.unsafe && collision == null) {
                collision = new Collision(stop.unsafe, other.site, stop.site);
            }
        }
        notAwaited.remove(stop.thread);
        waiting.add(stop);
        return true;
    }

    private synchronized Optional<Stop> next() {
        List<Thread> preferred = schedule.preferred(subtasks, taken);
        return waiting.stream()
                .filter(stop -> preferred.contains(stop.thread))
                .findFirst()
                .or(() -> waiting.stream().findFirst());
    }

    private void release(Stop stop) {
        boolean callback = !subtasks.contains(stop.thread);
        if (visited.add(stop.site)) {
            long end = System.nanoTime() + COMPANY.toNanos();
            while (callback && isAlone() && System.nanoTime() < end) {
                pause(POLL);
            }
            // A call can run out of time only once it is under way.
            if (callback && !delayed) {
                delayed = true;
                pause(schedule.delay);
            }
        }
        synchronized (this) {
            waiting.remove(stop);
            waking = stop;
        }
        taken++;
        stop.turn.release();
    }

    private synchronized boolean isAlone() {
        return waiting.size() == 1;
    }

    /** Waits until every thread stands at a stop, has ended, or waits for something else. */
    private void awaitQuiet() {
        long start = System.nanoTime();
        long lastBusy = start;
        while (true) {
            List<Thread> loose = looseThreads();
            List<Thread> busy = loose.stream().filter(this::isBusy).collect(toList());
            long now = System.nanoTime();
            lastBusy = busy.isEmpty() ? lastBusy : now;
            if (loose.isEmpty() || now - lastBusy > WAKING.toNanos()) {
                return;
            } else if (now - start > PATIENCE.toNanos()) {
                synchronized (this) {
                    notAwaited.addAll(busy);
                }
                return;
            }
            pause(POLL);
        }
    }

    private synchronized List<Thread> looseThreads() {
        Set<Thread> threads = new HashSet<>(LeftThreads.in(group));
        threads.addAll(stops.keySet());
        waiting.forEach(stop -> threads.remove(stop.thread));
        threads.removeAll(notAwaited);
        return threads.stream().filter(Thread::isAlive).collect(toList());
    }

    private boolean isBusy(Thread thread) {
        synchronized (this) {
            if (waking != null && waking.thread == thread) {
                return true;
            }
        }
        return thread.getState() == Thread.State.RUNNABLE;
    }

    /** Other threads would wait for it without showing that they do. */
    private static boolean isInitializingAClass() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
    }

    private static void pause(Duration duration) {
        long end = System.nanoTime() + duration.toNanos();
        for (long left = duration.toNanos(); left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    private static final class Stop {
        final Thread thread = Thread.currentThread();
        final Semaphore turn = new Semaphore(0);
        final Site site;
        final @Nullable Object unsafe;

        Stop(Site site, @Nullable Object unsafe) {
            this.site = site;
            this.unsafe = unsafe;
        }
    }
}
