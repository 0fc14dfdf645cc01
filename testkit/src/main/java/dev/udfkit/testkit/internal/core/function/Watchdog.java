package dev.udfkit.testkit.internal.core.function;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.core.value.Struct;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.util.function.SupplierWithException;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Runs a whole check on another thread, and gives it up if one call into the user's code hangs. */
public final class Watchdog {
    private static final Duration POLL = Duration.ofMillis(50);

    /** Flink's own share of a stage, which loads its classes the first time. */
    private static final Duration WARM_UP = Duration.ofSeconds(2);

    private static final String IN_CALL = "did not return within %1$s. It is still in %2$s.";
    private static final String IN_FUTURE = "has not completed the future of %2$s within %1$s.";

    private final Duration timeout;
    private final Budget budget;
    private volatile @Nullable Call current;
    private volatile boolean abandoned;
    private volatile @Nullable Struct firstAnswered;
    private volatile @Nullable Thread watched;

    /** For work that is never cut short. */
    public Watchdog(Duration timeout) {
        this(timeout, new Budget(Budget.USUAL, true));
    }

    public Watchdog(Duration timeout, Budget budget) {
        this.timeout = timeout;
        this.budget = budget;
    }

    /** Runs one method of the function. Whatever that throws becomes a {@link FunctionFailure}. */
    @CanIgnoreReturnValue
    public <T extends @Nullable Object> T call(
            String method, @Nullable Struct row, SupplierWithException<T, Throwable> code) {
        if (Thread.currentThread() == watched && !method.equals("close")) {
            budget.beforeCall();
        }
        return watch(new Call(method, row, IN_CALL, timeout), code);
    }

    /** Calls {@code open}, if the budget has time for another instance. */
    @CanIgnoreReturnValue
    <T> T open(String method, SupplierWithException<T, Throwable> code) {
        if (Thread.currentThread() != watched) {
            return call(method, null, code);
        }
        budget.beforeOpen();
        long start = System.nanoTime();
        T opened = overhead(method, code);
        budget.opened(System.nanoTime() - start);
        return opened;
    }

    /** Like {@link #call}, for work whose time says nothing about the speed of calls. */
    @CanIgnoreReturnValue
    <T> T overhead(String method, SupplierWithException<T, Throwable> code) {
        long start = System.nanoTime();
        T result = call(method, null, code);
        if (Thread.currentThread() == watched) {
            budget.spentOutsideCalls(System.nanoTime() - start);
        }
        return result;
    }

    /** Waits for the answer to an asynchronous call. */
    @Nullable Object await(Struct row, CompletableFuture<?> future) {
        return watch(
                new Call("eval", row, IN_FUTURE, timeout),
                () -> {
                    try {
                        return future.get();
                    } catch (ExecutionException e) {
                        throw requireNonNull(e.getCause());
                    }
                });
    }

    /** Runs Flink's or the test's code, which may call the function's. Throws what that throws. */
    @CanIgnoreReturnValue
    public <T extends @Nullable Object> T stage(String name, Supplier<T> code) {
        try {
            return watch(new Call(name, null, IN_CALL, timeout.plus(WARM_UP)), code::get);
        } catch (FunctionFailure failure) {
            return ExceptionUtils.rethrow(
                    failure.method().equals(name) ? failure.thrown() : failure);
        }
    }

    /**
     * Whether a call on another row has come back. If none has, nothing says that the row is the
     * cause.
     */
    public boolean hasSeenARowWorkBefore(FunctionFailure failure) {
        Struct first = firstAnswered;
        return first != null && !first.equals(failure.row());
    }

    /** For the checking thread only. */
    public Budget budget() {
        return budget;
    }

    /** Throws what the check throws. Returns the call that hangs, if one does. */
    public Optional<FunctionFailure> run(Runnable check) {
        FutureTask<Boolean> task = new FutureTask<>(check, true);
        Thread worker = new Thread(task, "udfkit-function");
        worker.setDaemon(true);
        watched = worker;
        worker.start();
        try {
            Call seen = null;
            long since = 0;
            while (!finishes(task)) {
                budget.tick();
                Call call = current;
                if (call != seen) {
                    seen = call;
                    since = System.nanoTime();
                } else if (call != null
                        && System.nanoTime() - since > call.limit.toNanos()
                        && !isDebugged()) {
                    TimeoutException stuck =
                            new TimeoutException(
                                    String.format(
                                            call.text,
                                            describe(timeout),
                                            call.method + Objects.toString(call.row, "")));
                    stuck.setStackTrace(worker.getStackTrace());
                    return Optional.of(
                            new FunctionFailure(
                                    FunctionFailure.Problem.HUNG, call.method, call.row, stuck));
                }
            }
            return Optional.empty();
        } finally {
            abandoned = !task.isDone();
            task.cancel(true);
        }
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

    private <T extends @Nullable Object> T watch(
            Call call, SupplierWithException<T, Throwable> code) {
        requireWanted();
        // The calls of other threads are watched through the thread that waits for them.
        if (Thread.currentThread() != watched) {
            return attempt(call, code);
        }
        Call outer = current;
        current = call;
        try {
            return attempt(call, code);
        } finally {
            current = outer;
        }
    }

    private <T extends @Nullable Object> T attempt(
            Call call, SupplierWithException<T, Throwable> code) {
        try {
            T result = code.get();
            requireWanted();
            if (firstAnswered == null) {
                firstAnswered = call.row;
            }
            return result;
        } catch (OutOfTime ofACallWithin) {
            throw ofACallWithin;
        } catch (Throwable e) {
            requireWanted();
            throw e instanceof FunctionFailure
                    ? (FunctionFailure) e
                    : new FunctionFailure(call.method, call.row, e);
        }
    }

    /** Ends a check that has been given up, as soon as its thread comes back to us. */
    private void requireWanted() {
        if (abandoned) {
            throw new CancellationException();
        }
    }

    private static boolean finishes(FutureTask<Boolean> task) {
        try {
            return task.get(POLL.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException stillRunning) {
            return false;
        } catch (ExecutionException e) {
            // The test's own line is on this thread.
            Throwable cause = requireNonNull(e.getCause());
            cause.setStackTrace(ArrayUtils.addAll(cause.getStackTrace(), e.getStackTrace()));
            return ExceptionUtils.<Boolean>rethrow(cause);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The test was interrupted.", e);
        }
    }

    private static final class Call {
        final String method;
        final @Nullable Struct row;
        final String text;
        final Duration limit;

        Call(String method, @Nullable Struct row, String text, Duration limit) {
            this.method = method;
            this.row = row;
            this.text = text;
            this.limit = limit;
        }
    }
}
