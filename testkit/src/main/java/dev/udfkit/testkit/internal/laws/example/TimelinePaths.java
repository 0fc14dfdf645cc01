package dev.udfkit.testkit.internal.laws.example;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.LocalContext;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.memory.TimelineRun;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.search.Judge;
import dev.udfkit.testkit.internal.core.search.Trial;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.laws.Recovery;
import dev.udfkit.testkit.internal.laws.StateBackends;
import dev.udfkit.testkit.internal.laws.TimersEnd;
import dev.udfkit.testkit.internal.laws.ValidChangelog;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.types.RowKind;

/**
 * One of the ways in which Flink's operator can take a process table function through an example.
 */
public final class TimelinePath implements Trial {
    /** A restore after each of more steps would take long, and show no more. */
    private static final int MOST_RESTORES = 200;

    private final ProcessSession session;
    private final Example example;

    /** Completes "gives a wrong result". */
    private final String title;

    private final Scenario played;
    private final boolean onRocksDb;

    private TimelinePath(
            ProcessSession session,
            Example example,
            String title,
            Scenario played,
            boolean onRocksDb) {
        this.session = session;
        this.example = example;
        this.title = title;
        this.played = played;
        this.onRocksDb = onRocksDb;
    }

    /** The first is the timeline as it is written. */
    public static List<TimelinePath> of(ProcessSession session, Example example) {
        Scenario written = example.scenario();
        List<TimelinePath> paths =
                new ArrayList<>(List.of(new TimelinePath(session, example, "", written, false)));
        if (!example.fails()
                && !session.options().ignores(Recovery.class)
                && written.size() <= MOST_RESTORES) {
            List<Step> restoring =
                    written.steps().stream()
                            .flatMap(
                                    step ->
                                            step.kind() == RowKind.UPDATE_BEFORE
                                                    ? Stream.of(step)
                                                    : Stream.of(
                                                            step,
                                                            Timelines.event(
                                                                    ProcessCall.RESTORE,
                                                                    ProcessCall.START,
                                                                    step.row())))
                            .collect(toList());
            paths.add(
                    new TimelinePath(
                            session,
                            example,
                            " with a restore after every step",
                            written.withSteps(restoring),
                            false));
        }
        if (!example.fails()
                && !session.options().ignores(StateBackends.class)
                && session.call().hasSets()) {
            paths.add(new TimelinePath(session, example, " on RocksDB", written, true));
        }
        return paths;
    }

    /**
     * The table against the test's rows, which are whole ones or only the function's own columns.
     */
    public static Verdict judge(ProcessSession session, Example example, Bag table) {
        if (example.fails()) {
            return Example.didNotThrow(table);
        }
        Object expected = example.result();
        int whole = session.signature().result().columns();
        boolean isOwn =
                expected instanceof Bag
                        && ((Bag) expected)
                                .rows().stream()
                                        .anyMatch(
                                                row ->
                                                        ((Struct) requireNonNull(row)).size()
                                                                < whole);
        return new Judge(session)
                .meets(expected, isOwn ? session.process().ownColumnsOf(table) : table);
    }

    @Override
    public String name() {
        return "";
    }

    @Override
    public List<Verdict> run(List<Scenario> scenarios) {
        session.newTrace();
        Verdict verdict;
        try {
            verdict = judge(session.play(played, session.player(onRocksDb)));
        } catch (FunctionFailure failure) {
            verdict =
                    example.fails() && failure.problem() == FunctionFailure.Problem.THREW
                            ? example.threwAsExpected(failure.thrown())
                            : Verdict.crashed(failure);
        }
        return List.of(verdict.fails() ? Verdict.of(finding(verdict)) : verdict);
    }

    private Verdict judge(TimelineRun run) {
        if (run.hasFiredAtARestore() && played.size() > example.scenario().size()) {
            return Verdict.undecided("timers in the past fire at each restore");
        }
        Options options = session.options();
        return (options.ignores(TimersEnd.class) ? Verdict.PASSED : TimersEnd.verdictOn(run))
                .and(
                        () ->
                                options.ignores(ValidChangelog.class)
                                        ? Verdict.PASSED
                                        : ValidChangelog.verdictOn(session.process(), run))
                .and(() -> judge(session, example, run.result()));
    }

    @Override
    public int shrinkRounds(Finding finding) {
        return 0;
    }

    @Override
    public Finding hung(Scenario scenario, FunctionFailure failure) {
        return finding(Verdict.crashed(failure));
    }

    private Finding finding(Verdict verdict) {
        return Finding.of(
                        "",
                        session.target().name(),
                        verdict,
                        (example.fails() ? "does not throw" : "gives a wrong result") + title + ".")
                .fact("path", verdict.failure().isPresent() ? title.strip() : "")
                .shownBy(example.scenario(), session.trace())
                .note(
                        verdict.failure().isPresent()
                                ? LocalContext.advise(session.context().missingSettings())
                                : "");
    }
}
