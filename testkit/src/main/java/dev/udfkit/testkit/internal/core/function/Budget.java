package dev.udfkit.testkit.internal.core.function;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Supplier;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * The time of one check in memory. Work is cut short by the clock only through this class, which
 * keeps what was cut for the report. Counts end all the work on a function that is fast.
 */
public final class Budget {
    public static final Duration USUAL = Duration.ofSeconds(60);

    private static final String SLOW_CALLS =
            "its calls are slow, so it got fewer scenarios; -Dudfkit.scenarios sets their number";
    private static final String SLOW_OPEN = "it is slow to open, so it was opened less often";

    /** No step gets less, however many there are. */
    private static final Duration SMALLEST_SHARE = Duration.ofSeconds(3);

    /** Each law may finish its first scenario until this share of the time has gone. */
    private static final double OVERTIME = 1.6;

    /** The first opens fill static caches, and so say little about later ones. */
    private static final int FEWEST_OPENS = 3;

    /** A step is stopped only if its calls take this long on average, or an open does. */
    private static final Duration SLOW = Duration.ofMillis(5);

    private static final Duration VERY_SLOW = Duration.ofMillis(200);

    /** Work that ends by itself once it has taken its time, and if its calls are that slow. */
    public enum Work {
        SCENARIOS("", 1_500, 500),
        KEPT_SCENARIOS("", 4_500, 0),
        SAMPLES("", 500, 5_000),
        PLAIN_ROWS("the search for inputs", 700, 10_000),
        SEARCH("the search for inputs", 2_000, 1_000),
        LONG_SEARCH("the search for inputs", 8_000, 0),
        GROWTH("the search for large groups", 6_000, 0),
        SHRINKING("the shrinking of a failure", 10_000, 0),
        EVERYDAY("the search for an everyday input that fails", 5_000, 0),
        INTERLEAVING("the interleaving of threads", 2_000, 0),
        HEAD_STARTS("the interleaving of threads", 3_000, 0),
        TURNOVER("the rows that come and go", 5_000, 0),
        LARGE_GROUP("the cost of a large group", 5_000, 0);

        /** Empty for scenarios. */
        private final String title;

        private final Duration time;
        private final Duration slowCall;

        Work(String title, long millis, long slowCallMicros) {
            this.title = title;
            this.time = Duration.ofMillis(millis);
            this.slowCall = Duration.ofNanos(1000 * slowCallMicros);
        }

        public Duration time() {
            return time;
        }
    }

    private final long begin = System.nanoTime();
    private final long total;
    private final boolean keepsScenarios;
    private final Set<String> slowness = new CopyOnWriteArraySet<>();
    private final Set<String> cut = new CopyOnWriteArraySet<>();
    private volatile @Nullable Step step;
    private int overloadsLeft = 1;
    private boolean hasVerySlowCalls;
    private long calls;
    private int opens;
    private long lastOpen;
    private long inOpens;

    /**
     * @param keepsScenarios whether the user has fixed their number, however long they take
     */
    public Budget(Duration total, boolean keepsScenarios) {
        this.total = total.toNanos();
        this.keepsScenarios = keepsScenarios;
    }

    /** From now on, steps leave time for the others of so many overloads. */
    public void shareAmong(int overloads) {
        overloadsLeft = overloads;
    }

    /**
     * Runs one step. Once it has had its part of the time that is left, each slow call in it throws
     * {@link OutOfTime}.
     *
     * @return false if such an exception has ended it
     */
    @CanIgnoreReturnValue
    public boolean within(double part, Runnable work) {
        long share = (long) (total * (1 - used()) * part / overloadsLeft);
        step = keepsScenarios ? null : new Step(Math.max(share, SMALLEST_SHARE.toNanos()));
        try {
            work.run();
            return true;
        } catch (OutOfTime noted) {
            return false;
        } finally {
            step = null;
        }
    }

    /**
     * Runs a scenario. The first two of a step that call the function are not stopped halfway while
     * there is time, since that would spend the time and show nothing.
     */
    public <T> T forScenario(Supplier<T> scenario) {
        Step now = step;
        if (now == null || now.scenarios >= 2 || used() > (now.scenarios == 0 ? OVERTIME : 1)) {
            return scenario.get();
        }
        long before = calls;
        T result = unhurried(scenario);
        now.scenarios += calls > before ? 1 : 0;
        return result;
    }

    /** Whether it can afford to run laws again, only to try a remedy. */
    public boolean hasTimeToSpare() {
        return !isSlow() && (keepsScenarios || used() < 0.5);
    }

    /** Runs a law that is one experiment. Early in the check it is not stopped halfway. */
    public <T> T forExperiment(Supplier<T> experiment) {
        return used() < 0.5 ? unhurried(experiment) : experiment.get();
    }

    /** Whether calls are so slow that each one counts. */
    public boolean hasVerySlowCalls() {
        return hasVerySlowCalls;
    }

    /** Whether a call on a new instance costs so much that each one counts. */
    public boolean hasCostlyInstances() {
        return hasVerySlowCalls || lastOpen > VERY_SLOW.toNanos();
    }

    /** For what must not be left half done, such as judging a failure. */
    public <T extends @Nullable Object> T unhurried(Supplier<T> work) {
        Step suspended = step;
        step = null;
        try {
            return work.get();
        } finally {
            step = suspended;
        }
    }

    public Timer start(Work work) {
        return new Timer(work);
    }

    /** Throws {@link OutOfTime} if the step has no time for another instance. */
    public void beforeOpen() {
        Step now = step;
        if (now != null
                && opens >= FEWEST_OPENS
                && lastOpen > SLOW.toNanos()
                && System.nanoTime() + lastOpen > now.deadline) {
            throw stop(SLOW_OPEN);
        }
    }

    /** For work that ends when it foresees that its time will not do. */
    public void noteCut(Work work) {
        if (work.title.isEmpty()) {
            slowness.add(SLOW_CALLS);
        } else {
            cut.add(work.title);
        }
    }

    /** Why the function has had fewer scenarios or opens than others get, if it has. */
    public List<String> slowness() {
        return List.copyOf(slowness);
    }

    public boolean isSlow() {
        return !slowness.isEmpty();
    }

    /** All that the report must say. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(slowness);
        if (!cut.isEmpty()) {
            notes.add("time ran short for " + String.join(", ", cut));
        }
        return notes;
    }

    void beforeCall() {
        calls++;
        Step now = step;
        if (now == null || !(now.isOverdue || hasVerySlowCalls)) {
            return;
        }
        long made = calls - now.firstCall;
        if ((hasVerySlowCalls && used() > OVERTIME)
                || (now.isOverdue && outsideOpens() - now.start > made * SLOW.toNanos())) {
            calls--;
            hasVerySlowCalls = true;
            throw stop(SLOW_CALLS);
        }
    }

    void opened(long nanos) {
        opens++;
        lastOpen = nanos;
    }

    void spentOutsideCalls(long nanos) {
        inOpens += nanos;
    }

    /** The watchdog's thread reads the clock, so that a call need not. */
    void tick() {
        Step now = step;
        if (now != null && System.nanoTime() > now.deadline) {
            now.isOverdue = true;
        }
    }

    /**
     * A clock that stands still during {@code open}, so that a slow one is not taken for slow
     * calls.
     */
    private long outsideOpens() {
        return System.nanoTime() - inOpens;
    }

    /** The share of the time that has gone. */
    private double used() {
        return (double) (System.nanoTime() - begin) / total;
    }

    private OutOfTime stop(String note) {
        slowness.add(note);
        return new OutOfTime(
                note.equals(SLOW_OPEN) ? "it is too slow to open" : "its calls are too slow");
    }

    private final class Step {
        final long start = outsideOpens();
        final long firstCall = calls;
        final long deadline;
        volatile boolean isOverdue;
        int scenarios;

        Step(long nanos) {
            deadline = System.nanoTime() + nanos;
        }
    }

    /** The clock of one piece of work. */
    public final class Timer {
        private final Work work;
        private final long start;
        private final long startOfCalls = outsideOpens();
        private final long firstCall = calls;

        private Timer(Work work) {
            this.work = work;
            this.start = now();
        }

        /** Only slow calls are a reason for fewer scenarios. */
        private long now() {
            return work.title.isEmpty() ? outsideOpens() : System.nanoTime();
        }

        /** Ask only where there is more to do: a yes goes into the report. */
        public boolean isSpent() {
            return isSpentAfter(calls - firstCall);
        }

        /** The same, for work whose speed is that of its own rounds, and not of single calls. */
        public boolean isSpentAfter(long rounds) {
            long elapsed = now() - start;
            boolean spent =
                    !keepsScenarios
                            && elapsed >= work.time.toNanos()
                            && elapsed >= rounds * work.slowCall.toNanos();
            if (spent) {
                noteCut(work);
                hasVerySlowCalls |=
                        outsideOpens() - startOfCalls
                                > (calls - firstCall + 1) * VERY_SLOW.toNanos();
            }
            return spent;
        }
    }
}
