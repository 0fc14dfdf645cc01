package dev.udfkit.testkit.internal.check;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Tells how checks end to those who report them elsewhere than in a test's failure. */
public final class Listeners {
    private static final List<Listener> ALL = new CopyOnWriteArrayList<>();

    private Listeners() {}

    /** Is called on the test's thread. */
    public interface Listener {
        /** The exception is what the test is about to get, or null if the check has passed. */
        void ended(Result result, @Nullable Throwable thrown);

        /** A suite's test has failed or been skipped, perhaps before any check began. */
        default void stopped(Class<?> function, Throwable thrown) {}

        /** The exception is null if the jar has no problems. */
        default void checkedJar(String name, List<String> problems, @Nullable Throwable thrown) {}
    }

    /** Makes the listener hear every check in this JVM. */
    public static void add(Listener listener) {
        ALL.add(listener);
    }

    public static void remove(Listener listener) {
        ALL.remove(listener);
    }

    /** Runs a suite's test of one function. */
    public static void testing(Class<?> function, Runnable test) {
        try {
            test.run();
        } catch (AssertionError | RuntimeException e) {
            ALL.forEach(listener -> listener.stopped(function, e));
            throw e;
        }
    }

    public static void checkedJar(String name, List<String> problems, @Nullable Throwable thrown) {
        ALL.forEach(listener -> listener.checkedJar(name, problems, thrown));
    }

    static void checking(Result result, Runnable check) {
        try {
            check.run();
        } catch (AssertionError | RuntimeException | LinkageError e) {
            ALL.forEach(listener -> listener.ended(result, e));
            throw e;
        }
        ALL.forEach(listener -> listener.ended(result, null));
    }
}
