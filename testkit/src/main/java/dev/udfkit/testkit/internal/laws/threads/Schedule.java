package dev.udfkit.testkit.internal.laws.threads;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** In which order threads take their turns. Unless it says otherwise, the longest waiting goes. */
public final class Schedule {
    public static final Schedule ALTERNATING = new Schedule(0, false, Duration.ZERO);
    public static final Schedule IN_A_ROW = new Schedule(Integer.MAX_VALUE, false, Duration.ZERO);

    /** How long the first turn of a callback is put off. */
    final Duration delay;

    private final int headStart;
    private final boolean overtakes;

    private Schedule(int headStart, boolean overtakes, Duration delay) {
        this.headStart = headStart;
        this.overtakes = overtakes;
        this.delay = delay;
    }

    /** The first subtask gets so many turns. Then the two alternate, or the second overtakes it. */
    public static Stream<Schedule> withHeadStart(int scheduler) {
        return Stream.of(
                new Schedule(scheduler, true, Duration.ZERO),
                new Schedule(scheduler, false, Duration.ZERO));
    }

    public static Schedule delayedBy(Duration delay) {
        return new Schedule(0, false, delay);
    }

    /** The subtasks that go first after so many turns. Calls go into flight before any callback. */
    List<Thread> preferred(List<Thread> subtasks, int taken) {
        if (taken < headStart) {
            return subtasks.subList(0, 1);
        }
        return overtakes ? subtasks.subList(1, subtasks.size()) : subtasks;
    }
}
