package dev.udfkit.testkit.internal.memory;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.apache.flink.util.ExceptionUtils;

/** Runs user code on another thread, so that a function that never returns fails its test. */
public final class Watchdog {
    private static final int CHECKS_PER_TIMEOUT = 10;

    private final Duration timeout;
    private final AtomicLong progress = new AtomicLong();

    public Watchdog(Duration timeout) {
        this.timeout = timeout;
    }

    /** Starts the timeout afresh. Throws if the work has been given up, so that it ends. */
    public void progress() {
        if (progress.incrementAndGet() < 0) {
            throw new CancellationException();
        }
    }

    /**
     * Runs the work, and throws what it throws.
     *
     * @param onTimeout makes the error, given an exception that shows where the work is stuck
     */
    public void run(Runnable work, Function<TimeoutException, AssertionError> onTimeout) {
        FutureTask<Boolean> task = new FutureTask<>(work, true);
        Thread worker = new Thread(task, "udfkit-function");
        worker.setDaemon(true);
        worker.start();
        try {
            long seen = progress.get();
            for (int idle = 0; idle < CHECKS_PER_TIMEOUT || isDebugged(); idle++) {
                if (finishes(task)) {
                    return;
                }
                idle = progress.get() == seen ? idle : -1;
                seen = progress.get();
            }
            TimeoutException stuck =
                    new TimeoutException("The function was here when its time ran out.");
            stuck.setStackTrace(worker.getStackTrace());
            throw onTimeout.apply(stuck);
        } finally {
            if (task.cancel(true)) {
                progress.set(Long.MIN_VALUE);
            }
        }
    }

    /** Completes a sentence that starts with the function's name. */
    public String describeTimeout() {
        return "did not return within " + describe(timeout);
    }

    public static String describe(Duration duration) {
        return duration.toMillis() % 1000 == 0
                ? duration.toSeconds() + " s"
                : duration.toMillis() + " ms";
    }

    /** A breakpoint is no hang. */
    public static boolean isDebugged() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .anyMatch(argument -> argument.contains("jdwp"));
    }

    private boolean finishes(FutureTask<Boolean> task) {
        try {
            return task.get(timeout.toNanos() / CHECKS_PER_TIMEOUT, TimeUnit.NANOSECONDS);
        } catch (TimeoutException stillRunning) {
            return false;
        } catch (ExecutionException e) {
            ExceptionUtils.rethrow(e.getCause());
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The test was interrupted.", e);
        }
    }
}
