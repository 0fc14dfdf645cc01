package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.Site;
import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.search.Origins;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import dev.udfkit.testkit.internal.laws.threads.Collision;
import dev.udfkit.testkit.internal.laws.threads.ConcurrentRun;
import dev.udfkit.testkit.internal.laws.threads.Schedule;
import dev.udfkit.testkit.internal.laws.threads.SharedFile;
import dev.udfkit.testkit.internal.laws.threads.Sharing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Instances on several threads, and calls in flight together, give the answers of one alone. */
public final class ThreadSafety extends ProductionLaw<Session<?>> {
    private static final int SCENARIOS = 40;

    /** Code that sets shared state up is interrupted after each of its first steps. */
    private static final int HEAD_STARTS = 6;

    private Map<Scenario, @Nullable Object> alone = Map.of();
    private boolean sawAWrite;
    private boolean hasNoCopy;

    ThreadSafety(Session<?> session) {
        super(
                session,
                session.isAsync()
                        ? "Flink keeps many calls in flight, and the subtasks in a TaskManager share their static fields.\nKeep what belongs to one call in local variables. Guard what must be shared with a lock."
                        : "The subtasks in a TaskManager share their static fields, and each has a thread of its own.\nMake it a field of the instance, use a class that is safe across threads, or guard it with a lock.");
    }

    @Override
    Verdict experiment() {
        Optional<Site> rewriting = SharedFile.rewrittenByEachOpen(session);
        if (rewriting.isPresent()) {
            return Verdict.of(
                    broken(
                                    "rewrites one file in each open, while other subtasks may be reading it.")
                            .fact("written by", rewriting.get())
                            .remedy(
                                    "Give each instance a file of its own with Files.createTempFile, and delete it in close()."));
        }
        alone = accepted(SCENARIOS);
        if (alone.isEmpty()) {
            return NO_ROWS;
        } else if (session.isAsync() && !repeatsItself()) {
            return Verdict.undecided("its results differ even with one call at a time");
        }
        List<Scenario> forward = List.copyOf(alone.keySet());
        List<Scenario> shifted = new ArrayList<>(forward);
        Collections.rotate(shifted, 1);
        List<List<Scenario>> crosswise = List.of(forward, shifted);
        return inTurns(forward, crosswise)
                .or(() -> atRandom(crosswise))
                .map(Verdict::of)
                .orElse(
                        hasNoCopy
                                ? Verdict.undecided(
                                        "a copy of its classes does not run, so its threads could not take turns")
                                : Verdict.PASSED);
    }

    @Override
    Options waived(Options options) {
        return options.with(Options.ONE_CALL_AT_A_TIME, true);
    }

    @Override
    List<Class<?>> restsOn() {
        return session.isAsync()
                ? List.of(OpenAndClose.class)
                : List.of(
                        OpenAndClose.class,
                        FunctionSerialization.class,
                        Determinism.class,
                        IndependentGroups.class,
                        FreshResults.class);
    }

    /** Determinism has not yet run for an asynchronous function. */
    private boolean repeatsItself() {
        List<Scenario> backward = new ArrayList<>(alone.keySet());
        Collections.reverse(backward);
        try {
            return backward.stream()
                    .noneMatch(scenario -> judge(scenario, session.plain(scenario)).fails());
        } catch (FunctionFailure failure) {
            return false;
        }
    }

    private Optional<Finding> inTurns(List<Scenario> forward, List<List<Scenario>> crosswise) {
        FunctionCode code = session.code();
        if (!Sharing.isSafeToCopy(code)) {
            return Optional.empty();
        }
        try {
            Optional<Finding> found =
                    session.isAsync()
                            ? meet(List.of(forward), Schedule.ALTERNATING)
                            : Optional.empty();
            if (found.isPresent() || !Sharing.hasStaticState(code)) {
                return found;
            }
            // With the same rows, both threads reach each write together. With others, one
            // spoils the other's answer.
            return meet(List.of(forward, forward), Schedule.ALTERNATING)
                    .or(() -> meet(crosswise, Schedule.ALTERNATING))
                    .or(
                            () ->
                                    session.target().subject().isDeterministic()
                                            ? withHeadStarts(crosswise)
                                            : lostUpdate(forward));
        } catch (FunctionFailure noCopy) {
            hasNoCopy = true;
            return Optional.empty();
        }
    }

    private Optional<Finding> withHeadStarts(List<List<Scenario>> crosswise) {
        if (!sawAWrite) {
            return Optional.empty();
        }
        List<List<Scenario>> brief =
                crosswise.stream()
                        .map(work -> work.subList(0, Math.min(3, work.size())))
                        .collect(toList());
        // Each schedule loads the classes anew, which can be slow.
        Budget.Timer timer = session.budget().start(Budget.Work.HEAD_STARTS);
        List<Schedule> schedules =
                IntStream.rangeClosed(1, HEAD_STARTS)
                        .boxed()
                        .flatMap(Schedule::withHeadStart)
                        .collect(toList());
        return schedules.stream()
                .takeWhile(schedule -> !timer.isSpent())
                .flatMap(schedule -> meet(brief, schedule).stream())
                .findFirst();
    }

    /**
     * A function that numbers its calls has no right answer, but must not give one twice. That it
     * does number them shows when subtasks run in a row: the answers all differ, and repeat
     * exactly.
     */
    private Optional<Finding> lostUpdate(List<Scenario> scenarios) {
        Scenario call =
                scenarios.stream()
                        .filter(scenario -> alone.get(scenario) != null)
                        .findFirst()
                        .orElse(scenarios.get(0));
        List<List<Scenario>> work = Collections.nCopies(2, Collections.nCopies(3, call));
        ConcurrentRun concurrent = ConcurrentRun.inTurns(session, work, Schedule.ALTERNATING);
        if (session.isAsync() || !concurrent.repeatsAnAnswer()) {
            return Optional.empty();
        }
        ConcurrentRun inARow = ConcurrentRun.inTurns(session, work, Schedule.IN_A_ROW);
        if (inARow.repeatsAnAnswer()
                || !inARow.answers.equals(
                        ConcurrentRun.inTurns(session, work, Schedule.IN_A_ROW).answers)) {
            return Optional.empty();
        }
        Verdict wrong =
                Verdict.wrong(
                        inARow.answers, "two subtasks, one after the other", concurrent.answers);
        return Optional.of(
                broken("gives the same result twice while another subtask runs.", wrong)
                        .fact("input", session.describe(call))
                        .fact("shared at", concurrent.sharedAt));
    }

    private Optional<Finding> meet(List<List<Scenario>> work, Schedule schedule) {
        ConcurrentRun concurrent = ConcurrentRun.inTurns(session, work, schedule);
        sawAWrite |= concurrent.sawAWrite;
        Schedule asSlow = Schedule.delayedBy(concurrent.longestWait);
        return concurrent
                .collision
                .map(this::describe)
                .or(
                        () ->
                                wrongAnswer(
                                        concurrent,
                                        work,
                                        control ->
                                                ConcurrentRun.inTurns(session, control, asSlow)));
    }

    private Optional<Finding> atRandom(List<List<Scenario>> work) {
        return wrongAnswer(
                ConcurrentRun.atRandom(session, work),
                work,
                control -> ConcurrentRun.atRandom(session, control));
    }

    /**
     * A wrong answer counts only if the same work comes out right without company. A copy may lack
     * what the test has set up, and a call that is held back may give up.
     */
    private Optional<Finding> wrongAnswer(
            ConcurrentRun concurrent,
            List<List<Scenario>> work,
            Function<List<List<Scenario>>, ConcurrentRun> again) {
        for (int subtask = 0; subtask < work.size(); subtask++) {
            List<Scenario> scenarios = work.get(subtask);
            for (int i = 0; i < scenarios.size(); i++) {
                Scenario scenario = scenarios.get(i);
                Verdict verdict = judge(scenario, concurrent.answers.get(subtask).get(i));
                if (verdict.fails()) {
                    List<Scenario> control = scenarios.subList(session.isAsync() ? i : 0, i + 1);
                    Object answer =
                            again.apply(List.of(control)).answers.get(0).get(control.size() - 1);
                    String company =
                            work.size() == 1
                                    ? "other calls are in flight."
                                    : "another subtask runs.";
                    return judge(scenario, answer).fails()
                            ? Optional.empty()
                            : Optional.of(
                                    broken("gives a wrong result while " + company, verdict)
                                            .fact("input", session.describe(scenario))
                                            .fact("shared at", concurrent.sharedAt));
                }
            }
        }
        return Optional.empty();
    }

    private Verdict judge(Scenario scenario, @Nullable Object answer) {
        if (answer instanceof FunctionFailure) {
            // A function may mean to throw by chance, but not to trip.
            Throwable root = ExceptionUtils.getRootCause(((FunctionFailure) answer).thrown());
            return session.target().subject().isDeterministic()
                            || (Origins.isMistake(root) && !(root instanceof IllegalStateException))
                    ? Verdict.wrong(
                            alone.get(scenario),
                            "its result alone",
                            new Verbatim(((FunctionFailure) answer).thrown().toString()))
                    : Verdict.PASSED;
        }
        return judge.agrees(alone.get(scenario), "its result alone", answer, scenario);
    }

    private Finding describe(Collision collision) {
        return broken("lets two threads write to one " + collision.type + " at once.")
                .fact("thread 1", collision.first)
                .fact("thread 2", collision.second);
    }
}
