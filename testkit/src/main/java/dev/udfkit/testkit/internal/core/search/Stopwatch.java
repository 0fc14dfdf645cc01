package dev.udfkit.testkit.internal.core.search;

import com.sun.management.ThreadMXBean;
import dev.udfkit.testkit.internal.core.result.Effort;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Measures the {@link Effort} of calls. */
public final class Stopwatch {
    private Stopwatch() {}

    public static Effort measure(int rows, Runnable work) {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        @SuppressWarnings("deprecation") // Its successor came with Java 19.
        long thread = Thread.currentThread().getId();
        long allocated = threads.getThreadAllocatedBytes(thread);
        long start = System.nanoTime();
        work.run();
        long nanos = System.nanoTime() - start;
        return new Effort(
                (double) nanos / rows,
                (double) (threads.getThreadAllocatedBytes(thread) - allocated) / rows);
    }

    /** Measures again and again for this long. A pause spoils a few rounds, but not the median. */
    public static Effort medianOver(Duration duration, Supplier<Effort> round) {
        List<Effort> rounds = new ArrayList<>();
        long start = System.nanoTime();
        do {
            rounds.add(round.get());
        } while (System.nanoTime() - start < duration.toNanos());
        rounds.sort(Comparator.comparingDouble(effort -> effort.nanos));
        return rounds.get(rounds.size() / 2);
    }
}
