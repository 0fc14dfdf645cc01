package dev.udfkit.testkit.internal.subtask;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.Shipment;
import dev.udfkit.testkit.internal.function.Target;
import dev.udfkit.testkit.internal.function.Watchdog;
import dev.udfkit.testkit.internal.memory.Session;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.watch.CodeSite;
import dev.udfkit.testkit.internal.watch.FunctionCode;
import dev.udfkit.testkit.internal.watch.WatchedCopy;
import dev.udfkit.testkit.internal.watch.Watcher;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Subtasks that have run in one JVM at the same time, and what came of it. */
public final class Meeting {
    private static final Duration ALLOWED = Duration.ofSeconds(2);

    /** For each subtask and scenario, the result or the {@link FunctionFailure}. */
    public final List<List<@Nullable Object>> answers;

    public final Optional<Collision> collision;

    /** The first lines at which threads have taken turns, or else empty. */
    public final String sharedAt;

    /** Whether a thread has stopped before what may overwrite shared state. */
    public final boolean sawAWrite;

    /** No thread has been held back for longer. */
    public final Duration longestWait;

    private Meeting(List<Subtask> subtasks, Optional<Turns> turns) {
        this.answers = subtasks.stream().map(Subtask::await).collect(toList());
        this.collision = turns.flatMap(Turns::collision);
        this.sharedAt =
                turns.stream()
                        .flatMap(Turns::places)
                        .map(CodeSite::place)
                        .distinct()
                        .limit(4)
                        .sorted()
                        .collect(joining(", "));
        this.sawAWrite = turns.stream().flatMap(Turns::places).anyMatch(Sharing::mayOverwrite);
        this.longestWait = turns.map(Turns::duration).orElse(Duration.ZERO);
    }

    /** On the real classes, in whatever order the threads happen to run. */
    public static Meeting atRandom(Session<?> session, List<List<Scenario>> work) {
        List<Subtask> subtasks = subtasks(Thread.currentThread().getThreadGroup(), session, work);
        subtasks.forEach(Subtask::start);
        return new Meeting(subtasks, Optional.empty());
    }

    /**
     * On a new copy of the classes, whose caches are empty, with the threads taking turns. Throws
     * {@link FunctionFailure} if no copy can be made.
     */
    public static Meeting inTurns(
            Session<?> session, List<List<Scenario>> work, Schedule schedule) {
        ThreadGroup group = new ThreadGroup("udfkit-subtasks");
        Turns turns = new Turns(schedule, group);
        SharedAccesses accesses =
                new SharedAccesses(FunctionCode.of(session.target()), turns, session.isAsync());
        List<Subtask> subtasks = subtasks(group, copy(session, accesses), work);
        turns.run(subtasks, ALLOWED);
        return new Meeting(subtasks, Optional.of(turns));
    }

    public boolean repeatsAnAnswer() {
        List<@Nullable Object> all = answers.stream().flatMap(List::stream).collect(toList());
        return new HashSet<>(all).size() < all.size();
    }

    static Session<?> copy(Session<?> session, Watcher watcher) {
        Shipment shipment = new Shipment(session.target(), session.options());
        Target target =
                shipment.unpack(
                        new WatchedCopy(FunctionCode.of(session.target()), watcher),
                        session.target().subject().watchdog());
        return Session.of(target, shipment.options(), session.samples());
    }

    private static List<Subtask> subtasks(
            ThreadGroup group, Session<?> session, List<List<Scenario>> work) {
        Watchdog watchdog = session.target().subject().watchdog();
        return work.stream()
                .map(
                        scenarios ->
                                new Subtask(
                                        group,
                                        watchdog,
                                        () ->
                                                Session.of(
                                                        session.target(),
                                                        session.options(),
                                                        session.samples()),
                                        scenarios))
                .collect(toList());
    }
}
