package dev.udfkit.testkit.internal.sql.laws;

import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.sql.query.JobOutput;
import dev.udfkit.testkit.internal.sql.query.JobRunner;
import dev.udfkit.testkit.internal.sql.query.QueryFailure;
import dev.udfkit.testkit.internal.sql.query.RunSetup;
import dev.udfkit.testkit.internal.sql.query.Timeline;
import dev.udfkit.testkit.internal.sql.sandbox.Mistake;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/**
 * Holds one job to the {@link Disturbance}s. The runs take one step at a time through the whole
 * job, so that rows meet in the same order in all of them.
 */
final class JobLaws {
    /** Chance may give the same value twice, and a clock ticks only now and then. */
    private static final int RERUNS_BEFORE_ALARM = 4;

    private static final int OTHER_ORDERS = 12;
    static final String OPEN_ORDER =
            "not proven: the result differs, but the query leaves open in which order one operator's rows reach the next";

    private static final RunSetup STEADY =
            RunSetup.IN_ORDER
                    .with("parallelism.default", "1")
                    .with("table.exec.resource.default-parallelism", "-1")
                    .with("state.backend.type", "hashmap")
                    .with("table.exec.mini-batch.enabled", "false");

    private final JobRunner runner;
    private final Timeline timeline;
    private final NavigableSet<Integer> steps;
    private final RunSetup stepwise;
    private final Nondeterminism nondeterminism;
    private final Baseline baseline;
    private final Set<String> ignored;

    /** Why each broken law is broken. */
    final Map<Disturbance, String> broken = new EnumMap<>(Disturbance.class);

    /** Why each law that neither holds nor is broken has shown nothing. */
    final Map<Disturbance, String> skipped = new EnumMap<>(Disturbance.class);

    /** What was done for each of the others. */
    final Map<Disturbance, String> evidence = new EnumMap<>(Disturbance.class);

    /** Takes the names of the laws that the test ignores. */
    JobLaws(JobRunner runner, Set<String> ignored) {
        this.ignored = ignored;
        this.runner = runner;
        runner.job.requireDeterministicUpdates();
        // First, so that it is the run that meets a static field while that is still empty.
        nondeterminism = new Nondeterminism(runner.job, runner.plain().dataflow);
        timeline = runner.timeline;
        steps = timeline.steps();
        stepwise = STEADY.pausingAt(steps);
        baseline = new Baseline(runner.run(stepwise), timeline);
    }

    void run() {
        if (rerun()) {
            unlessIgnored(Disturbance.CRASH, this::crash);
            unlessIgnored(Disturbance.ROCKSDB, this::rocksDb);
            unlessIgnored(Disturbance.RESCALE, this::rescale);
            unlessIgnored(Disturbance.MINI_BATCH, this::miniBatches);
        }
    }

    private void unlessIgnored(Disturbance law, Runnable check) {
        if (!ignored.contains(law.tag)) {
            check.run();
        }
    }

    /** Returns false if there is no steady result for the other laws to compare with. */
    private boolean rerun() {
        JobOutput other = plainRunHasSameOrder() ? runner.plain() : runner.run(stepwise);
        if (nondeterminism.hasChance) {
            excuseWhatDiffersIn(other);
        }
        if (baseline.atEnd(other).isEmpty()) {
            evidence.put(Disturbance.RERUN, "gave the same tables again");
            if (plainRunHasSameOrder()) {
                evidence.put(
                        Disturbance.CHECKPOINT, "took " + Report.count(steps.size(), "checkpoint"));
            } else {
                skipped.put(
                        Disturbance.CHECKPOINT,
                        "does not apply: without pauses its rows meet in no fixed order");
            }
            return true;
        }
        Baseline first = baseline.withRun(other);
        // Two plain runs that agree leave only the pauses to blame.
        boolean isSteady =
                plainRunHasSameOrder() && first.atEnd(runner.run(RunSetup.PLAIN)).isEmpty();
        if (!orderMayExplainIt()) {
            broken.put(
                    isSteady ? Disturbance.CHECKPOINT : Disturbance.RERUN,
                    describe(first.atEnd(baseline.calm).orElseThrow(), "at the end"));
            // Runs with pauses can still be compared with each other.
            return isSteady && ignored.contains(Disturbance.CHECKPOINT.tag);
        } else if (isSteady) {
            skipped.put(Disturbance.CHECKPOINT, OPEN_ORDER);
        } else {
            excuseWhatDiffersIn(other);
        }
        return true;
    }

    private boolean plainRunHasSameOrder() {
        Configuration options = runner.job.configuration();
        return !timeline.hasSeveralTables()
                && !options.get(ExecutionConfigOptions.TABLE_EXEC_MINIBATCH_ENABLED)
                && !runner.plain().dataflow.isParallel();
    }

    private void crash() {
        hold(
                Disturbance.CRASH,
                stepwise.crashingAt(steps),
                run -> "restored " + Report.count(run.restores, "time"));
        if (nondeterminism.hasOpenOrder && broken.containsKey(Disturbance.CRASH)) {
            // A restore reorders the timers and maps on the heap, but not those in RocksDB.
            RunSetup sorted = stepwise.with("state.backend.type", "rocksdb");
            Baseline onRocksDb = baseline.withRun(runner.run(sorted));
            if (onRocksDb.atEnd(runner.run(sorted.crashingAt(steps))).isEmpty()) {
                broken.remove(Disturbance.CRASH);
                evidence.put(Disturbance.CRASH, "restored " + Report.count(steps.size(), "time"));
            } else if (!nondeterminism.callsUserFunction) {
                broken.remove(Disturbance.CRASH);
                skipped.put(Disturbance.CRASH, OPEN_ORDER);
            }
        }
        broken.computeIfPresent(Disturbance.CRASH, (law, why) -> why + smallestCrash());
    }

    private String smallestCrash() {
        for (int position : steps) {
            try {
                if (baseline.atEnd(runner.run(stepwise.crashingAt(Set.of(position)))).isEmpty()) {
                    continue;
                }
            } catch (QueryFailure expected) {
                // This crash is enough too.
            }
            return "\n\nOne crash is enough. To see it, put crash() after "
                    + timeline.describe(position)
                    + ".";
        }
        return "";
    }

    private void rocksDb() {
        hold(
                Disturbance.ROCKSDB,
                stepwise.with("state.backend.type", "rocksdb"),
                run -> {
                    long keyed =
                            run.dataflow.operators().filter(operator -> operator.isKeyed).count();
                    require(keyed == 0 || run.usedStateOffHeap, "Flink kept its state on the heap");
                    if (keyed == 0) {
                        skipped.put(
                                Disturbance.ROCKSDB, "does not apply: no operator has keyed state");
                    }
                    return "held the state of " + Report.count(keyed, "operator");
                });
    }

    private void rescale() {
        int middle = new ArrayList<>(steps).get((steps.size() - 1) / 2);
        hold(
                Disturbance.RESCALE,
                stepwise.with("parallelism.default", "2").rescalingAt(middle),
                run -> {
                    require(
                            run.dataflow
                                    .operators()
                                    .anyMatch(operator -> operator.parallelism == 3),
                            "Flink did not rescale it");
                    return "from 2 subtasks to 3 after " + timeline.describe(middle);
                });
    }

    private void miniBatches() {
        RunSetup bundled =
                STEADY.with("table.exec.mini-batch.enabled", "true")
                        .with("table.exec.mini-batch.size", "2")
                        // No clock cuts a bundle short.
                        .with("table.exec.mini-batch.allow-latency", "36500 d");
        if (timeline.hasEventTime()) {
            String plan = runner.explain(bundled);
            if (plan.contains("mode=[RowTime]")) {
                // Here the latency is in event time, and would hold the watermarks back.
                bundled = bundled.with("table.exec.mini-batch.allow-latency", "1 ms");
            } else if (plan.contains("CURRENT_WATERMARK") || plan.contains("TemporalSort")) {
                skipped.put(
                        Disturbance.MINI_BATCH,
                        "does not apply: Flink would replace the watermarks that the query reads");
                return;
            }
        }
        for (String size : List.of("2", "3")) {
            Optional<JobOutput> run =
                    hold(
                            Disturbance.MINI_BATCH,
                            bundled.with("table.exec.mini-batch.size", size),
                            done -> "ran in bundles of 2 and of 3");
            if (run.filter(JobLaws::bundles).isEmpty()) {
                run.ifPresent(
                        done ->
                                skipped.put(
                                        Disturbance.MINI_BATCH,
                                        "does not apply: Flink bundles no rows in this plan"));
                return;
            }
        }
    }

    private static boolean bundles(JobOutput run) {
        return run.dataflow.operators().anyMatch(operator -> operator.bundlesRows);
    }

    /** Returns the run if it obeys the law. */
    @CanIgnoreReturnValue
    private Optional<JobOutput> hold(
            Disturbance law, RunSetup setup, Function<JobOutput, String> whatHappened) {
        try {
            JobOutput run = runner.run(setup);
            for (int i = 0;
                    i < RERUNS_BEFORE_ALARM
                            && nondeterminism.hasChance
                            && baseline.atEnd(run).isPresent();
                    i++) {
                excuseWhatDiffersIn(runner.run(stepwise));
            }
            if (baseline.atEnd(run).isEmpty()) {
                evidence.put(law, whatHappened.apply(run));
                return Optional.of(run);
            } else if (law != Disturbance.CRASH && orderMayExplainIt()) {
                skipped.put(law, OPEN_ORDER);
            } else {
                broken.put(law, earliestDeviation(setup, run));
            }
        } catch (QueryFailure failure) {
            broken.put(law, String.valueOf(failure.getMessage()));
        }
        return Optional.empty();
    }

    /**
     * Flink's own functions are taken to be right. With the user's, an open order excuses a
     * difference only if these very rows give another result in another order.
     */
    private boolean orderMayExplainIt() {
        return nondeterminism.hasOpenOrder
                && (!nondeterminism.callsUserFunction
                        || IntStream.range(0, OTHER_ORDERS).anyMatch(this::differsInOrder));
    }

    private boolean differsInOrder(int seed) {
        try {
            return baseline.atEnd(runner.shuffled(seed).run(STEADY)).isPresent();
        } catch (QueryFailure unfitOrder) {
            return true;
        }
    }

    private String earliestDeviation(RunSetup setup, JobOutput run) {
        for (int position : steps) {
            // A run without this pause is repeated with it, and with no other to flush its bundles.
            JobOutput paused =
                    run.pausedAt(position) ? run : runner.run(setup.pausingAt(Set.of(position)));
            Optional<Baseline.Deviation> deviation = baseline.at(position, paused);
            if (deviation.isPresent()) {
                return describe(deviation.get(), "after " + timeline.describe(position));
            }
        }
        return describe(baseline.atEnd(run).orElseThrow(), "at the end of the input");
    }

    private static String describe(Baseline.Deviation deviation, String when) {
        return deviation.subject
                + " first differs from an undisturbed run's "
                + when
                + ":\n\n"
                + deviation.rows;
    }

    List<String> excusedColumns() {
        return baseline.excusedColumns();
    }

    private void excuseWhatDiffersIn(JobOutput other) {
        baseline.excuseWhatDiffersIn(other);
        require(
                baseline.fixesSomething(),
                "two undisturbed runs agree in no column. The clock, chance or the order of ties decides its rows, or a function keeps something in a static field");
    }

    private void require(boolean happened, String otherwise) {
        if (!happened) {
            throw new Mistake("queries.md#laws-of-a-query", runner.job.notPutToTheTest(otherwise));
        }
    }
}
