package dev.udfkit.testkit.internal.sql.query;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.cluster.Channel;
import dev.udfkit.testkit.internal.cluster.Dataflow;
import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Job;
import dev.udfkit.testkit.internal.cluster.JobFailure;
import dev.udfkit.testkit.internal.cluster.Playback;
import dev.udfkit.testkit.internal.cluster.Script;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.sql.sandbox.DeclaredTable;
import dev.udfkit.testkit.internal.sql.sandbox.Feed;
import dev.udfkit.testkit.internal.sql.sandbox.Mistake;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Runs one job of a script on the cluster, as often and in whatever way it is asked to. */
public final class JobRunner {
    public final SqlJob job;
    public final Timeline timeline;
    private final Map<DeclaredTable, List<TableStep>> scripts;
    private final Map<DeclaredTable, List<Struct>> lookups;
    private final Set<DeclaredTable> retracting;
    private final Set<DeclaredTable> withWatermarks;
    private @Nullable JobOutput plain;

    private JobRunner(
            SqlJob job,
            Map<DeclaredTable, List<TableStep>> scripts,
            Map<DeclaredTable, List<Struct>> lookups) {
        this.job = job;
        this.scripts = scripts;
        this.lookups = lookups;
        this.timeline = new Timeline(scripts);
        this.retracting = tablesWith(move -> Event.anyUpdates(move.events));
        this.withWatermarks = tablesWith(TableStep::isWatermark);
    }

    /** {@code upstream} gives the results of the jobs that write what this one reads. */
    static JobRunner of(SqlJob job, Function<SqlJob, JobOutput> upstream) {
        requireSources(job);
        Map<DeclaredTable, List<TableStep>> scripts = new LinkedHashMap<>();
        Map<DeclaredTable, List<Struct>> lookups = new HashMap<>();
        job.sources.forEach(
                (table, source) -> {
                    if (job.tables.lookedUp.contains(table)) {
                        lookups.put(table, source.finalRows(upstream));
                    }
                    if (job.tables.scanned.contains(table)) {
                        scripts.put(table, source.moves(upstream));
                    }
                });
        return new JobRunner(job, scripts, lookups);
    }

    /** The same job, with the steps of each table in another order. */
    public JobRunner shuffled(long seed) {
        Random random = new Random(seed);
        Map<DeclaredTable, List<TableStep>> others = new LinkedHashMap<>();
        scripts.forEach(
                (table, moves) -> {
                    List<TableStep> other = new ArrayList<>(moves);
                    Collections.shuffle(other, random);
                    others.put(table, other);
                });
        return new JobRunner(job, others, lookups);
    }

    /** The run that the test's assertions look at. */
    @CanIgnoreReturnValue
    public JobOutput plain() {
        if (plain == null) {
            JobOutput run = run(RunSetup.PLAIN);
            if (!retracting.isEmpty()
                    || run.sinks().stream().anyMatch(sink -> Event.anyUpdates(run.changes(sink)))) {
                job.requireDeterministicUpdates();
            }
            plain = run;
        }
        return plain;
    }

    /** Plays the script to its end. Throws {@link QueryFailure} if the job fails. */
    public JobOutput run(RunSetup setup) {
        return run(setup, Playback::finish);
    }

    /** Plays the script's steps, and hands over the job before its input ends. */
    @CanIgnoreReturnValue
    public JobOutput run(RunSetup setup, Consumer<Playback> ending) {
        boolean inOrder = setup.inOrder || timeline.hasCues();
        if (inOrder && job.isBatch()) {
            throw new Mistake(
                    "queries.md#tables",
                    "The SQL in "
                            + job.place()
                            + " runs in batch mode, which has no checkpoints and no TTL. Take crash() and elapse(...) out of its tables.");
        }
        NavigableSet<Integer> crashes = timeline.crashes();
        crashes.addAll(setup.crashes);
        NavigableSet<Integer> pauses = inOrder ? timeline.turns() : new TreeSet<>();
        pauses.addAll(List.of(0, timeline.size()));
        pauses.addAll(setup.pauses);
        pauses.addAll(crashes);

        try (Job cluster = job.fixture.openJob(job.settings, setup.options)) {
            timeline.events(pauses)
                    .forEach(
                            (table, events) ->
                                    cluster.feed(table.channelName(), Script.of(events)));
            lookups.forEach((table, rows) -> cluster.store(table.channelName(), rows));
            if (inOrder) {
                cluster.tapState();
            }
            Feed feed = feed(cluster.channel().id(), inOrder);
            Playback playback =
                    cluster.start(
                            environment -> job.plan(environment, feed).submit(), crashes.size());

            Map<Integer, Map<DeclaredTable, Integer>> sizes = new HashMap<>();
            if (inOrder || needsLeading(cluster.dataflow())) {
                for (int position : pauses) {
                    playback.playToNextPause();
                    sizes.put(position, sizes(cluster.channel()));
                    playback.setTtlClock(timeline.clockAt(position));
                    if (crashes.contains(position)) {
                        playback.crash();
                    }
                    if (position == setup.rescale) {
                        playback.rescale();
                    }
                }
            }
            ending.accept(playback);
            int due = crashes.size() + (setup.rescale < 0 ? 0 : 1);
            if (playback.restores() != due) {
                throw new Mistake(
                        "queries.md#laws-of-a-query",
                        job.notPutToTheTest(
                                String.format(
                                        "its job came back from a snapshot %d times, not %d",
                                        playback.restores(), due)));
            }
            return new JobOutput(cluster, job.tables.written, due, sizes);
        } catch (JobFailure failure) {
            throw QueryFailure.of(job.place(), failure, job.functions.values());
        }
    }

    /** Flink's EXPLAIN of the job as it would be staged. */
    public String explain(RunSetup setup) {
        try {
            return job.plan(
                            new StreamExecutionEnvironment(
                                    job.fixture.configuration(job.settings, setup.options)),
                            feed("", setup.inOrder))
                    .explain();
        } catch (RuntimeException e) {
            throw QueryFailure.ofPlanning(job.statements.get(0), e);
        }
    }

    /**
     * Even a plain run must wait for asynchronous calls at the end, and for the watermarks of idle
     * subtasks at the start.
     */
    private boolean needsLeading(Dataflow dataflow) {
        return !job.isBatch()
                && timeline.size() > 0
                && (dataflow.isAsync() || dataflow.isParallel());
    }

    private Map<DeclaredTable, Integer> sizes(Channel channel) {
        return job.tables.written.stream()
                .collect(toMap(sink -> sink, sink -> channel.rows(sink.channelName()).size()));
    }

    private Feed feed(String channelId, boolean inOrder) {
        return new Feed() {
            @Override
            public String channelId() {
                return channelId;
            }

            @Override
            public boolean retracts(DeclaredTable table) {
                return retracting.contains(table);
            }

            @Override
            public boolean emitsWatermarks(DeclaredTable table) {
                return inOrder || withWatermarks.contains(table);
            }
        };
    }

    private Set<DeclaredTable> tablesWith(Predicate<TableStep> step) {
        return scripts.entrySet().stream()
                .filter(script -> script.getValue().stream().anyMatch(step))
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    private static void requireSources(SqlJob job) {
        List<Source> missing =
                job.sources.values().stream()
                        .filter(source -> source.missingLine().isPresent())
                        .collect(toList());
        if (!missing.isEmpty()) {
            throw new Mistake(
                    "queries.md#tables",
                    String.format(
                            "The SQL in %s reads %s, which the test has not scripted. Before the query, write:\n\n%s\n\nA table without an insert is empty.",
                            job.place(),
                            missing.stream().map(Source::toString).collect(joining(" and ")),
                            missing.stream()
                                    .flatMap(source -> source.missingLine().stream())
                                    .collect(joining("\n"))));
        }
    }
}
