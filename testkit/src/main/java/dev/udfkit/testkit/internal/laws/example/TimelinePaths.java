package dev.udfkit.testkit.internal.laws.example;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.memory.TimelineRun;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.search.Judge;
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

/** The ways in which Flink's operator can take a process table function through an example. */
public final class TimelinePaths {
    /** A restore after each of more steps would take long, and show no more. */
    private static final int MOST_RESTORES = 200;

    private final ProcessSession session;
    private final Example example;

    public TimelinePaths(ProcessSession session, Example example) {
        this.session = session;
        this.example = example;
    }

    /** The first is the timeline as it is written. */
    public List<ExamplePath> all() {
        Scenario written = example.scenario();
        List<ExamplePath> paths = new ArrayList<>(List.of(path("", written, false)));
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
                    path(" with a restore after every step", written.withSteps(restoring), false));
        }
        if (!example.fails()
                && !session.options().ignores(StateBackends.class)
                && session.call().hasSets()) {
            paths.add(path(" on RocksDB", written, true));
        }
        return paths;
    }

    /**
     * The table against the test's rows, which are whole ones or only the function's own columns.
     */
    public Verdict judge(Bag table) {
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

    private ExamplePath path(String title, Scenario played, boolean onRocksDb) {
        return new ExamplePath(session, example, title, () -> play(played, onRocksDb));
    }

    private Verdict play(Scenario played, boolean onRocksDb) {
        TimelineRun run = session.play(played, session.player(onRocksDb));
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
                .and(() -> judge(run.result()));
    }
}
