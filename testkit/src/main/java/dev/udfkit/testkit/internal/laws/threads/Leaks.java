package dev.udfkit.testkit.internal.laws.threads;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** What a job that has opened, run and closed a function leaves behind in the JVM. */
public final class Leaks {
    /** The calls by which code usually comes to have threads. */
    public static final Pattern STARTS_THREADS =
            Pattern.compile(
                    "java/(lang/Thread|util/Timer|util/concurrent/(\\w*ThreadPoolExecutor|ForkJoinPool))\\.<init>|java/util/concurrent/Executors\\.new");

    /** Their names, in order. */
    public final List<String> threads;

    /** Where something was opened that is still open. */
    public final Optional<Site> resource;

    /** Where a shutdown hook was added that is still there. */
    public final Optional<Site> hook;

    private Leaks(ThreadGroup group, OpenResources resources, Duration grace) {
        threads =
                LeftThreads.of(group, grace).stream()
                        .map(Thread::getName)
                        .sorted()
                        .collect(toList());
        resource = resources.closeWhatIsLeft();
        hook = resources.removeHooks();
    }

    /**
     * A pool in a static field starts once for each class loader, so a function that may have one
     * runs on a new copy of its classes, as in a new job.
     *
     * @param grace how long threads may take to end
     */
    public static Leaks after(Session<?> session, List<Scenario> scenarios, Duration grace) {
        FunctionCode code = session.code();
        Watchdog watchdog = session.target().subject().watchdog();
        ThreadGroup group = new ThreadGroup("udfkit-job");
        OpenResources resources = new OpenResources(code);
        AtomicReference<Session<?>> copy = new AtomicReference<>();
        boolean needsCopy =
                Sharing.hasStaticState(code)
                        || code.callTo(STARTS_THREADS).isPresent()
                        || OpenResources.areOpenedIn(code);
        if (needsCopy && Sharing.isSafeToCopy(code)) {
            // What the first instance opens may be meant for all, so only the second is followed.
            // The copy is made on the job's thread, where its initializers may start others.
            Supplier<Session<?>> loading =
                    () -> {
                        copy.set(ConcurrentRun.copy(session, resources));
                        return requireNonNull(copy.get());
                    };
            Subtask first = new Subtask(group, watchdog, loading, scenarios);
            first.start();
            if (first.await().stream().allMatch(FunctionFailure.class::isInstance)) {
                copy.set(null);
            }
        }
        Session<?> chosen = requireNonNullElse(copy.get(), session);
        Subtask followed = new Subtask(group, watchdog, () -> chosen, scenarios);
        resources.follow(followed);
        followed.start();
        followed.await();
        return new Leaks(group, resources, grace);
    }
}
