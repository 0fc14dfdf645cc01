package dev.udfkit.testkit.internal.sql.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.Metrics;
import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.core.value.ValueText;
import dev.udfkit.testkit.internal.sql.sandbox.DeclaredTable;
import dev.udfkit.testkit.internal.sql.sandbox.Mistake;
import dev.udfkit.testkit.internal.sql.script.SqlStatement;
import dev.udfkit.testkit.internal.sql.script.Variables;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** A script that Flink has checked. Each of its jobs runs when an assertion first needs it. */
public final class ScriptRun {
    private final String source;
    private final TableFlow flow;
    private final Map<SqlJob, JobRunner> runners = new HashMap<>();
    private List<SqlJob> jobs = List.of();
    private @Nullable QueryFailure refusal;
    private boolean isAsserted;

    /** Messages call the text by the name of its {@code source}. */
    public ScriptRun(Fixture test, String source, String text) {
        this.source = source;
        Fixture fixture = test.copy();
        flow = new TableFlow(fixture);
        try {
            jobs =
                    new ScriptPlanner(fixture, flow)
                            .jobsOf(split(source, Variables.fillIn(text, fixture.variables())));
        } catch (QueryFailure e) {
            refusal = e;
            return;
        }
        if (jobs.isEmpty()) {
            throw new Mistake(
                    "queries.md#assertions",
                    "There is no SELECT and no INSERT in " + source + " to check.");
        }
    }

    /** Whether an assertion has looked at it, and so has met any failure. */
    public boolean isAsserted() {
        return isAsserted;
    }

    /** The last statement's result if that is a SELECT, or else the only sink. */
    public Optional<Output> obviousOutput() {
        SqlJob last = jobs().get(jobs.size() - 1);
        if (last.isSelect()) {
            return Optional.of(resultOf(last));
        }
        Set<ObjectIdentifier> sinks = flow.sinks().keySet();
        return sinks.size() == 1 ? Optional.of(sink(sinks.iterator().next())) : Optional.empty();
    }

    public Output requireObviousOutput() {
        return obviousOutput()
                .orElseThrow(
                        () ->
                                new Mistake(
                                        "queries.md#assertions",
                                        "There are several sinks in "
                                                + source
                                                + ". Say which is meant: "
                                                + sinkCalls(flow.sinks().keySet())
                                                + "."));
    }

    public Output sink(String name) {
        jobs();
        Set<ObjectIdentifier> sinks = flow.sinks().keySet();
        List<ObjectIdentifier> meant =
                sinks.stream().filter(id -> new TableName(name).fit(id) > 0).collect(toList());
        if (meant.size() == 1) {
            return sink(meant.get(0));
        } else if (meant.isEmpty()) {
            throw new Mistake(
                    "queries.md#assertions",
                    "Nothing in "
                            + source
                            + " writes to "
                            + name
                            + "."
                            + (sinks.isEmpty() ? "" : " Choose " + sinkCalls(sinks) + "."));
        }
        throw new Mistake(
                "queries.md#assertions",
                "Several sinks are named " + name + ". Choose " + sinkCalls(meant) + ".");
    }

    /** Counted from 1. */
    public Output select(int number) {
        List<SqlJob> selects = jobs().stream().filter(SqlJob::isSelect).collect(toList());
        if (number < 1 || number > selects.size()) {
            throw new Mistake(
                    "queries.md#assertions",
                    String.format(
                            "There is no SELECT number %d in %s, which has %d. They are counted from 1.",
                            number, source, selects.size()));
        }
        return resultOf(selects.get(number - 1));
    }

    /**
     * What a check of the whole script covers: the jobs behind this output, or all if there is
     * none, and every other job whose tables have rows.
     */
    public List<JobRunner> runners(Optional<Output> output) {
        return jobs().stream()
                .filter(
                        job ->
                                output.isEmpty()
                                        || output.get().writers.contains(job)
                                        || job.canRun())
                .map(this::runner)
                .collect(toList());
    }

    /** The metrics of the last job behind this output, or of the script's last job. */
    public Metrics metrics(Optional<Output> output) {
        List<SqlJob> candidates = output.map(chosen -> chosen.writers).orElseGet(this::jobs);
        return plain(candidates.get(candidates.size() - 1)).metrics;
    }

    private Output resultOf(SqlJob select) {
        return new Output(select.tables.written.iterator().next(), List.of(select), this::plain);
    }

    private Output sink(ObjectIdentifier id) {
        List<SqlJob> writers = requireNonNull(flow.sinks().get(id));
        DeclaredTable table =
                writers.get(writers.size() - 1).tables.written.stream()
                        .filter(sink -> sink.id.equals(id))
                        .findFirst()
                        .orElseThrow();
        return new Output(table, writers, this::plain);
    }

    private String sinkCalls(Collection<ObjectIdentifier> sinks) {
        return sinks.stream()
                .map(id -> "sink(" + ValueText.of(TableName.among(id, sinks)) + ")")
                .collect(joining(" or "));
    }

    @CanIgnoreReturnValue
    private List<SqlJob> jobs() {
        if (!isAsserted && !flow.assumptions().isEmpty()) {
            System.out.println(
                    String.join("\n", flow.assumptions())
                            + "\n"
                            + Manual.see("queries.md#connectors"));
        }
        isAsserted = true;
        if (refusal != null) {
            throw refusal;
        }
        return jobs;
    }

    private JobOutput plain(SqlJob job) {
        return runner(job).plain();
    }

    private JobRunner runner(SqlJob job) {
        JobRunner runner = runners.get(job);
        if (runner == null) {
            runner = JobRunner.of(job, this::plain);
            runners.put(job, runner);
        }
        return runner;
    }

    private static List<SqlStatement> split(String source, String text) {
        try {
            return SqlStatement.split(source, text);
        } catch (IllegalArgumentException e) {
            throw new QueryFailure(String.valueOf(e.getMessage()), e);
        }
    }
}
