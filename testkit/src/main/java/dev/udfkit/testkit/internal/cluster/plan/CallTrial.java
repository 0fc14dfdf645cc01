package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Channel;
import dev.udfkit.testkit.internal.cluster.Disruption;
import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Job;
import dev.udfkit.testkit.internal.cluster.JobFailure;
import dev.udfkit.testkit.internal.cluster.Script;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.result.Example;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import dev.udfkit.testkit.internal.laws.Determinism;
import dev.udfkit.testkit.internal.laws.Laws;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Runs a scalar or table function in one of its plans. Each scenario is one call. */
final class CallTrial extends JobTrial {
    private static final String RESULTS = "results";
    private static final Verbatim UNKNOWN = new Verbatim("unknown");
    private static final String SPOILED = "Flink's own folding of literals spoils these values";

    /** Each call on literals is a column of its own, and costs the planner a compilation. */
    private static final int MOST_LITERAL_CALLS = 8;

    /** By default a failed asynchronous call is tried again, which would hide it. */
    private static final Map<String, String> NO_RETRIES =
            Map.of(
                    "table.exec.async-scalar.retry-strategy",
                    "NO_RETRY",
                    "table.exec.async-table.retry-strategy",
                    "NO_RETRY");

    private final CallSession session;
    private final CallQuery form;
    private final Signature signature;
    private final Columns columns;
    private final Map<Struct, @Nullable Object> answers;
    private long calls;

    private CallTrial(
            CallSession session,
            Laws laws,
            @Nullable Example example,
            CallQuery form,
            Map<Struct, @Nullable Object> answers) {
        super(session, laws, example, form.name());
        this.session = session;
        this.form = form;
        this.signature = session.signature();
        this.columns = new Columns(signature);
        this.answers = answers;
    }

    static List<JobTrial> all(CallSession session, Laws laws, @Nullable Example example) {

        Map<Struct, @Nullable Object> answers = new HashMap<>();
        return CallQuery.of(session.target()).stream()
                .map(form -> new CallTrial(session, laws, example, form, answers))
                .collect(toList());
    }

    @Override
    Optional<String> whyNot(List<Scenario> scenarios) {
        if (form == CallQuery.LEFT_JOIN && session.callee().finishes() && example != null) {
            return Optional.of("the rows of finish() come after the NULLs for a call without rows");
        }
        return Optional.of(
                        form == CallQuery.LITERALS
                                ? "the arguments cannot be passed as literals"
                                : "no watermark can hold its result")
                .filter(reason -> feed(scenarios).isEmpty());
    }

    @Override
    List<Scenario> feed(List<Scenario> scenarios) {
        Stream<Struct> rows = scenarios.stream().map(CallTrial::row).distinct();
        if (form == CallQuery.LITERALS) {
            rows = rows.filter(this::hasLiterals).limit(MOST_LITERAL_CALLS);
        } else if (form == CallQuery.WATERMARK) {
            rows =
                    rows.filter(row -> PushedWatermark.canHold(answer(row)))
                            .sorted(Comparator.comparing(this::answer, PushedWatermark.RISING));
        }
        return rows.map(row -> Scenario.inserting(List.of(row))).collect(toList());
    }

    @Override
    List<Verdict> execute(List<Scenario> fed) {
        List<Struct> rows = fed.stream().map(CallTrial::row).collect(toList());
        List<Struct> input =
                new ArrayList<>(form == CallQuery.LITERALS ? rows.subList(0, 1) : rows);
        if (form == CallQuery.WATERMARK) {
            // One more row reads the last watermark.
            input.add(rows.get(rows.size() - 1));
        }
        Channel channel =
                query(
                        form.sql(signature, rows),
                        (UserDefinedFunction) session.target().subject().original(),
                        input);
        if (example != null) {
            example.offerMetrics(() -> channel.metrics);
        }
        calls += rows.size();
        Map<Object, List<Struct>> byKey =
                channel.rows(RESULTS).stream()
                        .map(Step::row)
                        .collect(Collectors.groupingBy(row -> requireNonNull(row.get(0))));
        List<Verdict> verdicts = new ArrayList<>();
        for (int key = 0;
                key < rows.size() && (key == 0 || !verdicts.get(key - 1).fails());
                key++) {
            // The rows of finish() are joined with the last row, whichever that is.
            boolean hasLastRows =
                    example == null && session.callee().finishes() && key == rows.size() - 1;
            Verdict verdict =
                    compare(
                            hasLastRows ? UNKNOWN : answer(rows.get(key)),
                            form.actual(signature, key, byKey));
            verdicts.add(
                    verdict.fails() && isSpoiled(rows.get(key))
                            ? Verdict.undecided(SPOILED)
                            : report(verdict, fed.get(key), "on the cluster", ""));
        }
        return verdicts;
    }

    /** Few timestamps become watermarks, so a function that cannot run there is still valid. */
    @Override
    Optional<String> excuse(JobFailure failure, List<Scenario> fed) {
        Optional<FunctionFailure> own =
                failure.inFunction(session.target().subject().functionClass(), null);
        if (form == CallQuery.WATERMARK
                && !(example != null
                        && example.fails()
                        && own.filter(FunctionFailure::isOnInput).isPresent())) {
            return Optional.of(
                    "a pushed watermark offers no job parameters, cached files or class loader, and"
                            + " on Flink 2.3 takes no eval that declares a checked exception. Here it "
                            + own.map(FunctionFailure::describe).orElseGet(failure::describe));
        }
        if (form == CallQuery.LEFT_JOIN) {
            // Flink 1.20 cannot make a NOT NULL column of the result nullable.
            return unplannable(failure);
        }
        return Optional.of(SPOILED)
                .filter(reason -> fed.size() == 1 && own.isEmpty() && isSpoiled(row(fed.get(0))));
    }

    @Override
    boolean splitsToPlan(JobFailure failure) {
        return form == CallQuery.LITERALS && failure.stage() == JobFailure.Stage.PLANNING;
    }

    @Override
    Struct lastRow(Scenario scenario) {
        return row(scenario);
    }

    @Override
    Finding describe(Finding finding, @Nullable Scenario scenario) {
        if (scenario == null) {
            return finding;
        }
        return finding.fact("call", finding.failure().isPresent() ? "" : "eval" + row(scenario))
                .shownBy(
                        scenario,
                        finding.mismatch().isPresent()
                                ? "  " + form.sql(signature, List.of(row(scenario)))
                                : "");
    }

    @Override
    List<Long> counts() {
        return List.of(calls);
    }

    private static Struct row(Scenario scenario) {
        return scenario.steps().get(0).row();
    }

    /** A call that fails in memory goes to the cluster all the same, to fail there. */
    private @Nullable Object answer(Struct row) {
        if (example != null) {
            return example.fails() ? UNKNOWN : example.result();
        } else if (!answers.containsKey(row)) {
            Scenario call = Scenario.inserting(List.of(row));
            boolean repeats =
                    session.target().subject().isDeterministic()
                            && !session.options().ignores(Determinism.class);
            answers.put(
                    row,
                    repeats && session.plainFailure(call).isEmpty()
                            ? session.plain(call)
                            : UNKNOWN);
        }
        return answers.get(row);
    }

    private boolean hasLiterals(Struct row) {
        // Flink never calls an asynchronous function on NULL, and on a NULL literal it makes up a
        // result.
        return !(session.callee().isAsync() && row.fields().contains(null))
                && signature.arguments().stream()
                        .allMatch(type -> SqlLiterals.exist(type.logicalType()))
                && row.fields().stream().allMatch(SqlLiterals::canWrite);
    }

    /** Folds the same literals, and the right answer, without the function. */
    private boolean isSpoiled(Struct row) {
        if (form != CallQuery.LITERALS) {
            return false;
        }
        List<@Nullable Object> right = new ArrayList<>(row.fields());
        right.add(answer(row) instanceof Verbatim ? null : answer(row));
        String selection =
                Stream.concat(
                                CallQuery.literals(signature, row).stream(),
                                Stream.of(Query.FUNCTION + "()"))
                        .collect(joining(", "));
        try {
            Echo echo = new Echo(signature.result(), right.get(row.size()));
            return !query("SELECT " + selection + " FROM " + Columns.INPUT, echo, List.of(row))
                    .rows(RESULTS)
                    .get(0)
                    .row()
                    .equals(new Struct(right));
        } catch (JobFailure evenWithoutTheFunction) {
            return true;
        }
    }

    private Channel query(String sql, UserDefinedFunction function, List<Struct> input) {
        List<Event> events = new ArrayList<>();
        for (Struct row : input) {
            events.add(
                    Columns.event(
                            events.size(), new Placement(new Step(RowKind.INSERT, row, 0), 0)));
        }
        try (Job job = newJob(session, NO_RETRIES)) {
            runJob(
                    job,
                    session.options(),
                    environment -> {
                        TableEnvironment tables = job.tables(environment);
                        tables.createTemporarySystemFunction(Query.FUNCTION, function);
                        tables.createTemporaryTable(Columns.INPUT, table(job, Script.of(events)));
                        return tables.sqlQuery(sql)
                                .executeInsert(job.output(RESULTS))
                                .getJobClient()
                                .orElseThrow();
                    },
                    Disruption.NONE);
            return job.channel();
        }
    }

    private TableDescriptor table(Job job, Script script) {
        return form == CallQuery.WATERMARK
                ? job.inputWithPushDown(
                        Columns.INPUT,
                        PushedWatermark.schema(columns.rowType(), columns.call(), signature),
                        script)
                : job.input(Columns.INPUT, columns.schema(Query.Clock.NONE), script);
    }

    private Verdict compare(@Nullable Object answer, @Nullable Object actual) {
        if (example != null && example.fails()) {
            return Example.didNotThrow(actual);
        }
        return answer instanceof Verbatim
                ? Verdict.PASSED
                : judge.meets(form.expected(signature, answer), actual);
    }
}
