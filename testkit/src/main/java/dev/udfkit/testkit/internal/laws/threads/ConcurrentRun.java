package dev.udfkit.testkit.internal.laws.threads;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.code.watch.WatchedCopy;
import dev.udfkit.testkit.internal.code.watch.Watcher;
import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.SerializedOverload;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Subtasks that have run in one JVM at the same time, and what came of it. */
public final class ConcurrentRun {

    /** For each subtask and scenario, the result or the {@link FunctionFailure}. */
    public final List<List<@Nullable Object>> answers;

    public final Optional<Collision> collision;

    /** The first lines at which threads have taken turns, or else empty. */
    public final String sharedAt;

    /** Whether a thread has stopped before what may overwrite shared state. */
    public final boolean sawAWrite;

    /** No thread has been held back for longer. */
    public final Duration longestWait;

    private ConcurrentRun(List<Subtask> subtasks, Optional<ThreadScheduler> scheduler) {
        this.answers = subtasks.stream().map(Subtask::await).collect(toList());
        this.collision = scheduler.flatMap(ThreadScheduler::collision);
        this.sharedAt =
                scheduler.stream()
                        .flatMap(ThreadScheduler::places)
                        .map(Site::place)
                        .distinct()
                        .limit(4)
                        .sorted()
                        .collect(joining(", "));
        this.sawAWrite =
                scheduler.stream().flatMap(ThreadScheduler::places).anyMatch(Sharing::mayOverwrite);
        this.longestWait = scheduler.map(ThreadScheduler::duration).orElse(Duration.ZERO);
    }

    /** On the real classes, in whatever order the threads happen to run. */
    public static ConcurrentRun atRandom(Session<?> session, List<List<Scenario>> work) {
        List<Subtask> subtasks = subtasks(Thread.currentThread().getThreadGroup(), session, work);
        subtasks.forEach(Subtask::start);
        return new ConcurrentRun(subtasks, Optional.empty());
    }

    /**
     * On a new copy of the classes, whose caches are empty, with the threads taking turns. Throws
     * {@link FunctionFailure} if no copy can be made.
     */
    public static ConcurrentRun inTurns(
            Session<?> session, List<List<Scenario>> work, Schedule schedule) {
        ThreadGroup group = new ThreadGroup("udfkit-subtasks");
        ThreadScheduler scheduler = new ThreadScheduler(schedule, group);
        SharedAccesses accesses = new SharedAccesses(session.code(), scheduler, session.isAsync());
        List<Subtask> subtasks = subtasks(group, copy(session, accesses), work);
        scheduler.run(subtasks, Budget.Work.INTERLEAVING.time());
        if (scheduler.duration().compareTo(Budget.Work.INTERLEAVING.time()) >= 0) {
            session.budget().noteCut(Budget.Work.INTERLEAVING);
        }
        return new ConcurrentRun(subtasks, Optional.of(scheduler));
    }

    public boolean repeatsAnAnswer() {
        List<@Nullable Object> all = answers.stream().flatMap(List::stream).collect(toList());
        return new HashSet<>(all).size() < all.size();
    }

    static Session<?> copy(Session<?> session, Watcher watcher) {
        SerializedOverload overload = new SerializedOverload(session.target(), session.options());
        Target target =
                overload.unpack(
                        new WatchedCopy(session.target().subject().functionClass(), watcher),
                        session.target().subject().watchdog());
        return Session.of(target, overload.options(), session.samples());
    }

    private static List<Subtask> subtasks(
            ThreadGroup group, Session<?> session, List<List<Scenario>> work) {
        Watchdog watchdog = session.target().subject().watchdog();
        return IntStream.range(0, work.size())
                .mapToObj(
                        i ->
                                new Subtask(
                                        group,
                                        watchdog,
                                        () ->
                                                Session.of(
                                                        session.target(),
                                                        session.options().with(Options.SUBTASK, i),
                                                        session.samples()),
                                        work.get(i)))
                .collect(toList());
    }
}
