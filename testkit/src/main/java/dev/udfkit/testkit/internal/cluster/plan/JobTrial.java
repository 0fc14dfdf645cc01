package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Disruption;
import dev.udfkit.testkit.internal.cluster.Job;
import dev.udfkit.testkit.internal.cluster.JobFailure;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.search.Judge;
import dev.udfkit.testkit.internal.core.search.Trial;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.laws.Laws;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.api.TableException;
import org.jspecify.annotations.Nullable;

/** A plan as a trial. It runs many scenarios as the keys of one job. */
abstract class JobTrial implements Trial {
    /** Each round of shrinking is a job, or several if the failure is a crash. */
    private static final int SHRINK_ROUNDS = 30;

    private static final int SHRINK_ROUNDS_AFTER_CRASH = 6;

    final Judge judge;
    final Laws laws;

    /** Null for generated scenarios. */
    final @Nullable Example example;

    private final Session<?> session;
    private final String plan;

    JobTrial(Session<?> session, Laws laws, @Nullable Example example, String plan) {
        this.session = session;
        this.judge = new Judge(session);
        this.laws = laws;
        this.example = example;
        this.plan = plan;
    }

    abstract Optional<String> whyNot(List<Scenario> scenarios);

    /** The scenarios as the plan gets them, in the order in which to judge them. */
    abstract List<Scenario> feed(List<Scenario> scenarios);

    /** Runs one job. Throws {@link JobFailure}. */
    abstract List<Verdict> execute(List<Scenario> fed);

    /** The row that the function was given when the last job, of this scenario alone, failed. */
    abstract @Nullable Struct lastRow(Scenario scenario);

    /** Adds what the plan has made of the scenario. */
    abstract Finding describe(Finding finding, @Nullable Scenario scenario);

    /** Why a failed job is no fault of the function's, if it is none. */
    abstract Optional<String> excuse(JobFailure failure, List<Scenario> fed);

    /** The figures for the table of plans. */
    abstract List<Long> counts();

    /** What the plan should have done in its jobs, and has not. */
    Optional<String> missingProof() {
        return Optional.empty();
    }

    /** Adds advice that takes another job to find out. */
    void hint(Finding finding) {}

    @Override
    public final String name() {
        return plan;
    }

    @Override
    public final boolean runsAllAtOnce() {
        return true;
    }

    @Override
    public final int shrinkRounds(Finding finding) {
        return finding.thrown() == null ? SHRINK_ROUNDS : SHRINK_ROUNDS_AFTER_CRASH;
    }

    @Override
    public final Finding hung(Scenario scenario, FunctionFailure failure) {
        return Finding.of(session.target().name(), failure).shownBy(scenario, session.trace());
    }

    @Override
    public final List<Verdict> run(List<Scenario> scenarios) {
        return locate(feed(scenarios), false);
    }

    /**
     * A job that fails does not say in which group, so the scenarios are halved until one is left.
     */
    private List<Verdict> locate(List<Scenario> fed, boolean screened) {
        JobFailure failure;
        try {
            return fed.isEmpty()
                    ? List.of(Verdict.undecided("no scenario is left to run"))
                    : execute(fed);
        } catch (JobFailure e) {
            failure = e;
        }
        boolean running = failure.stage() == JobFailure.Stage.RUNNING;
        Scenario only = fed.size() == 1 || (example != null && !running) ? fed.get(0) : null;
        Struct row = only != null && running ? lastRow(only) : null;
        Optional<FunctionFailure> own =
                failure.inFunction(session.target().subject().functionClass(), row);
        Optional<Verdict> excused = excuse(failure, fed).map(Verdict::undecided);
        if (excused.isEmpty() && own.isPresent()) {
            excused = excuseThrow(own.get(), fed);
        }
        if (excused.isPresent()) {
            return List.of(excused.get());
        } else if (example != null && example.fails() && (running || own.isPresent())) {
            return List.of(
                    example.threwAsExpected(
                            own.map(FunctionFailure::thrown).orElseGet(failure::rootCause)));
        } else if (fed.size() == 1 || !(running || splitsToPlan(failure))) {
            return List.of(crash(failure, own, only));
        } else if (!screened && example == null) {
            List<Scenario> admitted = fed.stream().filter(laws::admits).collect(toList());
            if (admitted.size() < fed.size()) {
                return locate(admitted, true);
            }
        }
        int half = (fed.size() + 1) / 2;
        List<Verdict> verdicts = new ArrayList<>(locate(fed.subList(0, half), true));
        if (verdicts.stream().noneMatch(Verdict::fails)) {
            verdicts.addAll(locate(fed.subList(half, fed.size()), true));
        }
        // It may take several groups together to fail.
        return verdicts.stream().allMatch(Verdict::passes)
                ? List.of(crash(failure, own, null))
                : verdicts;
    }

    /** Generated rows may be refused, and any may meet the fault of an ignored law. */
    private Optional<Verdict> excuseThrow(FunctionFailure thrown, List<Scenario> fed) {
        Scenario longest = fed.get(fed.size() - 1);
        Verdict verdict =
                example == null && fed.size() == 1
                        ? judge.thrown(thrown, longest)
                        : Verdict.crashed(thrown);
        return verdict.fails() ? laws.excuse(longest, verdict) : Optional.of(verdict);
    }

    /**
     * Whether the rows are part of the query, so that one of them can keep it from being planned.
     */
    boolean splitsToPlan(JobFailure failure) {
        return false;
    }

    /** For a plan other than the plainest, which shows that the function is not at fault. */
    static Optional<String> unplannable(JobFailure failure) {
        String reason = StringUtils.normalizeSpace(failure.rootCause().getMessage());
        return failure.stage() == JobFailure.Stage.PLANNING
                ? Optional.of("Flink cannot plan it: " + StringUtils.abbreviate(reason, 200))
                : Optional.empty();
    }

    /** A wrong result in words, unless a law that the test ignores accounts for it. */
    final Verdict report(Verdict verdict, Scenario scenario, String where, String window) {
        if (!verdict.fails()) {
            return verdict;
        }
        String wrong =
                (example != null && example.fails() ? "does not throw " : "gives a wrong result ")
                        + where
                        + ".";
        Finding finding =
                describe(Finding.of(plan, session.target().name(), verdict, wrong), scenario);
        return laws.excuse(scenario, verdict).orElse(Verdict.of(finding.fact("window", window)));
    }

    private Verdict crash(
            JobFailure failure, Optional<FunctionFailure> own, @Nullable Scenario scenario) {
        String function = session.target().name();
        Finding finding =
                own.isPresent()
                        ? Finding.of(plan, function, Verdict.crashed(own.get()), "")
                        : new Finding(plan, function + " " + failure.describe())
                                .throwing(failure.rootCause());
        return Verdict.of(describe(finding, scenario));
    }

    /** Runs one job with the test's parameters and files. */
    static void runJob(Job job, Options options, Job.Definition definition, Disruption disruption) {
        job.run(withFiles(options, definition), disruption);
    }

    static Job.Definition withFiles(Options options, Job.Definition definition) {
        Map<String, Path> files = options.get(Options.CACHED_FILES);
        return environment -> {
            files.forEach(
                    (name, file) -> environment.registerCachedFile(file.toUri().toString(), name));
            try {
                return definition.submit(environment);
            } catch (AssertionError inCalcite) {
                throw new TableException("The planner has failed.", inCalcite);
            }
        };
    }

    static Job newJob(Session<?> session, Map<String, String> flinkOptions) {
        return new Job(
                session.target().subject().classLoader(),
                flinkOptions,
                session.options().get(Options.JOB_PARAMETERS),
                session.options().jobTimeout());
    }
}
