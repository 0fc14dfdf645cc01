package dev.udfkit.testkit.internal.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.Plan;
import dev.udfkit.testkit.internal.cluster.Disruption;
import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Job;
import dev.udfkit.testkit.internal.cluster.JobFailure;
import dev.udfkit.testkit.internal.cluster.Script;
import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.function.Evaluator;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.Metrics;
import dev.udfkit.testkit.internal.function.Observations;
import dev.udfkit.testkit.internal.function.Settings;
import dev.udfkit.testkit.internal.memory.CallBench;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.report.Report;
import dev.udfkit.testkit.internal.scenario.Step;
import dev.udfkit.testkit.internal.value.Struct;
import dev.udfkit.testkit.internal.value.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.RowKind;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Takes a scalar or table function through its plans. */
public final class CallHarness {
    private static final String RESULTS = "results";

    /** Each call on literals is a column of its own, and costs the planner a compilation. */
    private static final int MOST_LITERAL_CALLS = 8;

    private final CallBench bench;
    private final Signature signature;
    private final Columns columns;
    private final String function;

    public CallHarness(CallBench bench) {
        this(bench, bench.subject().name());
    }

    CallHarness(CallBench bench, String function) {
        this.bench = bench;
        this.signature = bench.signature();
        this.columns = new Columns(signature);
        this.function = function;
    }

    /** Checks each row's answer. {@link Words} stands for an answer that cannot be known. */
    public void verify(Map<Struct, @Nullable Object> answers, Observations observations) {
        List<Plan> plans = plans();
        Summary summary = new Summary(function, bench.settings(), plans, observations, "calls", "");
        for (Plan plan : plans) {
            List<Struct> rows = new ArrayList<>(answers.keySet());
            if (plan == Plan.LITERALS) {
                rows =
                        rows.stream()
                                .filter(this::hasLiterals)
                                .limit(MOST_LITERAL_CALLS)
                                .collect(toList());
            }
            if (summary.wants(plan) && rows.isEmpty()) {
                summary.skip(plan, "the arguments cannot be passed as literals");
            } else if (summary.wants(plan) && plan == Plan.WATERMARK) {
                verifyWatermark(rows, answers, summary);
            } else if (summary.wants(plan)) {
                Metrics metrics = run(plan, rows, answers);
                observations.metrics(() -> metrics);
                summary.pass(plan, rows.size(), "");
            }
        }
        summary.finish();
    }

    private List<Plan> plans() {
        if (bench.isTable()) {
            return List.of(Plan.CROSS_JOIN, Plan.LEFT_JOIN);
        }
        return PushedWatermark.appliesTo(signature)
                ? List.of(Plan.COLUMNS, Plan.LITERALS, Plan.WATERMARK)
                : List.of(Plan.COLUMNS, Plan.LITERALS);
    }

    /**
     * Few timestamps become watermarks, so a function that cannot run there is still valid. It
     * fails only if the test names the plan.
     */
    private void verifyWatermark(
            List<Struct> rows, Map<Struct, @Nullable Object> answers, Summary summary) {
        rows.sort(Comparator.comparing(answers::get, PushedWatermark.RISING));
        try {
            runJob(Plan.WATERMARK, rows, answers);
            summary.pass(Plan.WATERMARK, rows.size(), "");
        } catch (JobFailure failure) {
            summary.skip(
                    Plan.WATERMARK,
                    "a pushed watermark offers no job parameters, cached files or class loader, and"
                            + " on Flink 2.3 takes no eval that declares a checked exception. Here it "
                            + failure.inFunction(bench.subject().functionClass(), null)
                                    .map(FunctionFailure::describe)
                                    .orElseGet(failure::describe));
        }
    }

    private boolean hasLiterals(Struct row) {
        // Flink never calls an asynchronous function on NULL, and on a NULL literal it makes up a
        // result.
        boolean skipsTheCall =
                Evaluator.isAsync(bench.subject().prototype()) && row.fields().contains(null);
        return !skipsTheCall
                && signature.arguments().stream()
                        .allMatch(type -> SqlLiterals.exist(type.logicalType()))
                && row.fields().stream().allMatch(SqlLiterals::canWrite);
    }

    @CanIgnoreReturnValue
    private Metrics runJob(Plan plan, List<Struct> rows, Map<Struct, @Nullable Object> answers) {
        Settings settings = bench.settings();
        List<Struct> input = new ArrayList<>(plan == Plan.LITERALS ? rows.subList(0, 1) : rows);
        if (plan == Plan.WATERMARK) {
            // One more row reads the last watermark.
            input.add(rows.get(rows.size() - 1));
        }
        List<Event> events = new ArrayList<>();
        for (Struct row : input) {
            events.add(
                    Columns.event(
                            events.size(), new Placement(new Step(RowKind.INSERT, row, 0), 0)));
        }
        // By default a failed asynchronous call is tried again, which would hide it.
        Map<String, String> options =
                Map.of(
                        "table.exec.async-scalar.retry-strategy",
                        "NO_RETRY",
                        "table.exec.async-table.retry-strategy",
                        "NO_RETRY");
        try (Job job =
                new Job(
                        bench.subject().classLoader(),
                        options,
                        settings.jobParameters,
                        settings.jobTimeout())) {
            job.run(
                    environment -> {
                        TableEnvironment tables = job.tables(environment);
                        tables.createTemporarySystemFunction(
                                Query.FUNCTION, bench.sqlSubject().original());
                        tables.createTemporaryTable(
                                Columns.INPUT, table(plan, job, Script.of(events)));
                        return tables.sqlQuery(sql(plan, rows))
                                .executeInsert(job.output(RESULTS))
                                .getJobClient()
                                .orElseThrow();
                    },
                    Disruption.NONE);
            compare(plan, rows, answers, job.channel().rows(RESULTS));
            return job.channel().metrics;
        }
    }

    private TableDescriptor table(Plan plan, Job job, Script script) {
        return plan == Plan.WATERMARK
                ? job.inputWithPushDown(
                        Columns.INPUT,
                        PushedWatermark.schema(columns.rowType(), callOnColumns(), signature),
                        script)
                : job.input(Columns.INPUT, columns.schema(Query.Clock.NONE), script);
    }

    @CanIgnoreReturnValue
    private Metrics run(Plan plan, List<Struct> rows, Map<Struct, @Nullable Object> answers) {
        JobFailure failure;
        try {
            return runJob(plan, rows, answers);
        } catch (JobFailure e) {
            failure = e;
        }
        // Halve the rows until the one that fails the job is found.
        if (rows.size() > 1 && failure.stage() == JobFailure.Stage.RUNNING) {
            run(plan, rows.subList(0, rows.size() / 2), answers);
            run(plan, rows.subList(rows.size() / 2, rows.size()), answers);
        }
        Optional<FunctionFailure> own =
                failure.inFunction(
                        bench.subject().functionClass(), rows.size() == 1 ? rows.get(0) : null);
        Report report =
                new Report(
                        "["
                                + plan
                                + "] "
                                + function
                                + " "
                                + own.map(FunctionFailure::describe).orElseGet(failure::describe));
        if (rows.size() == 1 && own.isEmpty()) {
            report.fact("call", "eval" + rows.get(0));
        }
        throw report.toError(own.map(FunctionFailure::thrown).orElseGet(failure::rootCause));
    }

    private String sql(Plan plan, List<Struct> rows) {
        String call = callOnColumns();
        String select = "SELECT " + Columns.KEY + ", ";
        switch (plan) {
            case COLUMNS:
                return select + call + " FROM " + Columns.INPUT;
            case LITERALS:
                return select
                        + rows.stream().map(this::callOnLiterals).collect(joining(", "))
                        + " FROM "
                        + Columns.INPUT;
            case WATERMARK:
                return PushedWatermark.QUERY;
            case CROSS_JOIN:
                return select
                        + "t.* FROM "
                        + Columns.INPUT
                        + " CROSS JOIN LATERAL TABLE("
                        + call
                        + ") AS t";
            default:
                return select
                        + "t.* FROM "
                        + Columns.INPUT
                        + " LEFT JOIN LATERAL TABLE("
                        + call
                        + ") AS t ON TRUE";
        }
    }

    private String callOnColumns() {
        return Query.FUNCTION + "(" + columns.arguments() + ")";
    }

    private String callOnLiterals(Struct row) {
        return IntStream.range(0, row.size())
                .mapToObj(
                        i ->
                                signature.literals().containsKey(i)
                                        ? SqlLiterals.bare(
                                                row.get(i),
                                                signature.arguments().get(i).logicalType())
                                        : SqlLiterals.typed(
                                                row.get(i),
                                                signature.arguments().get(i).logicalType()))
                .collect(joining(", ", Query.FUNCTION + "(", ")"));
    }

    private void compare(
            Plan plan,
            List<Struct> rows,
            Map<Struct, @Nullable Object> answers,
            List<Step> output) {
        Map<Object, List<Struct>> byKey =
                output.stream()
                        .map(Step::row)
                        .collect(Collectors.groupingBy(row -> requireNonNull(row.get(0))));
        for (int key = 0; key < rows.size(); key++) {
            Object expected = answers.get(rows.get(key));
            Object actual;
            if (plan == Plan.WATERMARK) {
                expected = PushedWatermark.of(expected);
                actual = requireNonNull(byKey.get(key + 1)).get(0).get(1);
            } else if (!bench.isTable()) {
                actual =
                        plan == Plan.LITERALS
                                ? output.get(0).row().get(1 + key)
                                : requireNonNull(byKey.get(key)).get(0).get(1);
            } else {
                actual =
                        byKey.getOrDefault(key, List.of()).stream()
                                .map(this::emittedRow)
                                .collect(toList());
                if (plan == Plan.LEFT_JOIN && List.of().equals(expected)) {
                    expected =
                            Collections.singletonList(
                                    emittedRow(
                                            new Struct(
                                                    Collections.nCopies(
                                                            1 + signature.result().columns(),
                                                            null))));
                }
            }
            if (!(expected instanceof Words) && !bench.same(expected, actual)) {
                Report report =
                        new Report(
                                        "["
                                                + plan
                                                + "] "
                                                + function
                                                + " gives a wrong result on the cluster.")
                                .fact("call", "eval" + rows.get(key));
                new Mismatch(expected, "", actual).addTo(report);
                throw report.paragraph("  " + sql(plan, List.of(rows.get(key)))).toError(null);
            }
        }
    }

    private @Nullable Object emittedRow(Struct joined) {
        return signature.result().isComposite()
                ? new Struct(joined.fields().subList(1, joined.size()))
                : joined.get(1);
    }
}
