package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Job;
import dev.udfkit.testkit.internal.cluster.JobFailure;
import dev.udfkit.testkit.internal.cluster.Playback;
import dev.udfkit.testkit.internal.cluster.Script;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.process.ProcessQuery;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.ProcessSession;
import dev.udfkit.testkit.internal.core.memory.TimelineRun;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.scenario.Timelines;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.laws.Laws;
import dev.udfkit.testkit.internal.laws.Recovery;
import dev.udfkit.testkit.internal.laws.StateBackends;
import dev.udfkit.testkit.internal.laws.TimersEnd;
import dev.udfkit.testkit.internal.laws.example.TimelinePaths;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * A process table function in a real job. Its timelines follow each other in one job, whose result
 * must be that of the operator in memory.
 */
final class ProcessTrial extends JobTrial {
    private static final String OUTPUT = "output";

    /** Each pause is a checkpoint, and several tables need one wherever they take turns. */
    private static final int MOST_PAUSES = 40;

    private static final int MOST_CRASHES = 2;

    private final ProcessSession session;
    private final ProcessCall call;
    private final Way way;
    private long rows;

    /** Named as the plans are. */
    private enum Way {
        PROCESS,
        ROCKSDB,
        CRASH
    }

    private ProcessTrial(ProcessSession session, Laws laws, @Nullable Example example, Way way) {
        super(session, laws, example, way.name());
        this.session = session;
        this.call = session.call();
        this.way = way;
    }

    static List<JobTrial> all(ProcessSession session, Laws laws, @Nullable Example example) {
        return Arrays.stream(Way.values())
                .map(way -> new ProcessTrial(session, laws, example, way))
                .collect(toList());
    }

    @Override
    Optional<String> whyNot(List<Scenario> scenarios) {
        Class<?> law =
                way == Way.CRASH
                        ? Recovery.class
                        : way == Way.ROCKSDB ? StateBackends.class : TimersEnd.class;
        return Stream.of(TimersEnd.class, law)
                .filter(session.options()::ignores)
                .findFirst()
                .map(ignored -> ignored.getSimpleName() + " is ignored");
    }

    @Override
    List<Scenario> feed(List<Scenario> scenarios) {
        List<Scenario> fed = new ArrayList<>();
        long pauses = 0;
        for (Scenario scenario : scenarios) {
            long more =
                    call.tables.size() > 1
                            ? scenario.size()
                            : scenario.size()
                                    - Timelines.without(ProcessCall.ELAPSE, scenario).size();
            if (fed.isEmpty() || pauses + more <= MOST_PAUSES) {
                pauses += more;
                fed.add(scenario);
            }
        }
        return fed;
    }

    @Override
    List<Verdict> execute(List<Scenario> fed) {
        Verdict verdict = compare(fed);
        if (verdict.passes() || fed.size() == 1) {
            return Collections.nCopies(fed.size(), verdict);
        }
        List<Verdict> verdicts = new ArrayList<>(execute(fed.subList(0, fed.size() / 2)));
        if (verdicts.stream().noneMatch(Verdict::fails)) {
            verdicts.addAll(execute(fed.subList(fed.size() / 2, fed.size())));
        }
        // It may take several timelines together to fail.
        return verdict.fails() && verdicts.stream().noneMatch(Verdict::fails)
                ? List.of(verdict)
                : verdicts;
    }

    private Verdict compare(List<Scenario> fed) {
        Scenario timeline = withCrashes(joined(fed));
        if (example != null && example.fails()) {
            return report(Example.didNotThrow(inAJob(timeline.steps())), timeline, "in a job", "");
        }
        TimelineRun run;
        try {
            session.newTrace();
            run = session.play(timeline, session.player(false));
        } catch (FunctionFailure onlyAfterOthers) {
            return Verdict.undecided("it throws in memory");
        }
        if (run.cutAt().isPresent()
                || (run.hasFiredAtARestore()
                        && way == Way.CRASH
                        && example != null
                        && timeline.size() > example.scenario().size())) {
            return Verdict.undecided(
                    run.cutAt().isPresent()
                            ? "its timers have no end"
                            : "timers in the past fire at each restore");
        }
        List<Step> steps = new ArrayList<>(session.timelines().withWholeUpdates(timeline));
        run.lastWatermarks.forEach(
                time ->
                        steps.add(
                                Timelines.event(ProcessCall.WATERMARK, time, steps.get(0).row())));
        Bag actual = inAJob(steps);
        if (example == null && !session.target().subject().isDeterministic()) {
            // There is nothing to compare with, but the job has not crashed.
            return Verdict.PASSED;
        }
        return report(
                example == null
                        ? judge.agrees(run.result(), "in memory", actual, timeline)
                        : new TimelinePaths(session, example).judge(actual),
                timeline,
                "in a job",
                "");
    }

    /** Each starts a whole number of days after the one before has ended. */
    private static Scenario joined(List<Scenario> timelines) {
        long day = Duration.ofDays(1).toMillis();
        List<Step> steps = new ArrayList<>();
        long shift = 0;
        for (Scenario timeline : timelines) {
            long latest = ProcessCall.START;
            for (Step step : timeline.steps()) {
                steps.add(
                        Timelines.event(step) == ProcessCall.ELAPSE
                                ? step
                                : Timelines.at(Timelines.time(step) + shift, step));
                latest = Math.max(latest, Timelines.time(step));
            }
            shift += ((latest - ProcessCall.START) / day + 1) * day;
        }
        return new Scenario(steps);
    }

    /** An example keeps its own in every plan. */
    private Scenario withCrashes(Scenario timeline) {
        Scenario calm = Timelines.without(ProcessCall.RESTORE, timeline);
        if (example != null && (way != Way.CRASH || calm.size() < timeline.size())) {
            return timeline;
        }
        List<Step> steps = new ArrayList<>(calm.steps());
        for (int crash = way == Way.CRASH ? MOST_CRASHES : 0;
                crash > 0 && calm.size() > 0;
                crash--) {
            int after = calm.size() * crash / (MOST_CRASHES + 1);
            steps.add(
                    after + (steps.get(after).kind() == RowKind.UPDATE_BEFORE ? 0 : 1),
                    Timelines.event(ProcessCall.RESTORE, ProcessCall.START, steps.get(0).row()));
        }
        return timeline.withSteps(steps);
    }

    private Bag inAJob(List<Step> steps) {
        List<List<Event>> scripts =
                call.tables.stream().map(table -> new ArrayList<Event>()).collect(toList());
        List<Consumer<Playback>> atPauses = new ArrayList<>();
        long elapsed = 0;
        int previous = ProcessCall.RESTORE;
        for (Step step : steps) {
            int event = Timelines.event(step);
            boolean isLed = event == ProcessCall.RESTORE || event == ProcessCall.ELAPSE;
            if (isLed
                    || (scripts.size() > 1
                            && event != previous
                            && previous >= ProcessCall.WATERMARK)) {
                elapsed += event == ProcessCall.ELAPSE ? Timelines.time(step) : 0;
                Duration clock = Duration.ofMillis(elapsed);
                scripts.forEach(script -> script.add(Event.PAUSE));
                atPauses.add(
                        event == ProcessCall.RESTORE
                                ? Playback::crash
                                : playback -> playback.setTtlClock(clock));
            }
            if (event == ProcessCall.WATERMARK) {
                scripts.forEach(script -> script.add(Event.watermark(Timelines.time(step))));
            } else if (!isLed) {
                scripts.get(event)
                        .add(Event.row(step.kind(), session.timelines().valuesOf(step), 0));
                rows++;
            }
            previous = event;
        }
        // A job that is led gets its last watermark at a pause.
        if (!atPauses.isEmpty()) {
            scripts.forEach(script -> script.add(Event.PAUSE));
            atPauses.add(playback -> {});
        }
        try (Job job =
                newJob(
                        session,
                        way == Way.ROCKSDB
                                ? Map.of(StateBackendOptions.STATE_BACKEND.key(), "rocksdb")
                                : Map.of())) {
            job.tapState();
            int crashes =
                    (int)
                            steps.stream()
                                    .filter(step -> Timelines.event(step) == ProcessCall.RESTORE)
                                    .count();
            Playback playback =
                    job.start(
                            withFiles(
                                    session.options(),
                                    environment -> submit(job, job.tables(environment), scripts)),
                            crashes);
            for (Consumer<Playback> action : atPauses) {
                playback.playToNextPause();
                action.accept(playback);
            }
            playback.finish();
            return TimelineRun.resultOf(session.process(), job.channel().rows(OUTPUT));
        }
    }

    private JobClient submit(Job job, StreamTableEnvironment tables, List<List<Event>> scripts) {
        List<Table> sources =
                IntStream.range(0, scripts.size())
                        .mapToObj(
                                i ->
                                        tables.from(
                                                job.input(
                                                        "table" + i,
                                                        call.tables.get(i).schema(),
                                                        Script.of(scripts.get(i)))))
                        .collect(toList());
        return ProcessQuery.of(tables, call, session.target().subject().original(), sources)
                .executeInsert(
                        session.process().upserts() ? job.upsertOutput(OUTPUT) : job.output(OUTPUT))
                .getJobClient()
                .orElseThrow();
    }

    @Override
    @Nullable Struct lastRow(Scenario scenario) {
        return null;
    }

    @Override
    Finding describe(Finding finding, @Nullable Scenario scenario) {
        return scenario == null ? finding : finding.shownBy(scenario, session.trace());
    }

    @Override
    Optional<String> excuse(JobFailure failure, List<Scenario> fed) {
        return Optional.empty();
    }

    @Override
    List<Long> counts() {
        return List.of(rows);
    }
}
