package dev.udfkit.testkit.internal.subtask;

import java.time.Duration;

/** In which order threads take their turns. Unless it says otherwise, the longest waiting goes. */
public final class Schedule {
    public static final Schedule ALTERNATING = new Schedule(0, Duration.ZERO);

    /** The first thread gets this many turns, and then the second all that it wants. */
    final int headStart;

    /** How long the first turn of a callback is put off. */
    final Duration delay;

    private Schedule(int headStart, Duration delay) {
        this.headStart = headStart;
        this.delay = delay;
    }

    public static Schedule overtakenAfter(int turns) {
        return new Schedule(turns, Duration.ZERO);
    }

    public static Schedule delayedBy(Duration delay) {
        return new Schedule(0, delay);
    }
}
