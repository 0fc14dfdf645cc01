package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Job;
import dev.udfkit.testkit.internal.cluster.JobFailure;
import dev.udfkit.testkit.internal.cluster.Script;
import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.function.Metrics;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.jspecify.annotations.Nullable;

/** Runs scenarios through one plan, as the keys of one job. */
final class AggregateJob {
    static final String RESULTS = "results";

    /** After the key, the slot and the witness. */
    private static final int FIRST_RESULT_COLUMN = 3;

    private static final int PHASES = 3;

    private final AggregateSession session;
    private final Aggregate aggregate;
    private final Recipe recipe;
    private final Columns columns;
    private final List<Scenario> scenarios;
    private final List<List<Placement>> placed;
    private final List<Map<Object, Bag>> results = new ArrayList<>();
    private Evidence evidence = Evidence.NONE;
    private Metrics metrics = new Metrics();
    private int lastStep = -1;

    AggregateJob(AggregateSession session, Recipe recipe, List<Scenario> scenarios) {
        this.session = session;
        this.aggregate = session.aggregate();
        this.recipe = recipe;
        this.columns = new Columns(aggregate.signature());
        this.scenarios = scenarios;
        this.placed = scenarios.stream().map(recipe.query::place).collect(toList());
    }

    /** Throws {@link JobFailure}. */
    void run() {

        Script script = script();
        try (Job job = JobTrial.newJob(session, recipe.options)) {
            try {
                JobTrial.runJob(
                        job,
                        session.options(),
                        environment ->
                                aggregate.isSql()
                                        ? submit(job, environment, script)
                                        : StreamWindows.submit(
                                                job,
                                                environment,
                                                aggregate,
                                                (WindowQuery) recipe.query,
                                                script),
                        recipe.disruption);
            } finally {
                lastStep = job.channel().lastStep.get();
            }
            evidence =
                    new Evidence(
                            job.channel().retractions.get(),
                            job.channel().merges.get(),
                            job.restoredCheckpoints());
            metrics = job.channel().metrics;
            scenarios.forEach(scenario -> results.add(new HashMap<>()));
            job.channel().rows(RESULTS).forEach(this::apply);
        }
    }

    /** The steps behind each result of one scenario, by slot. */
    Map<Object, List<Step>> slots(int key) {
        return recipe.query.slots(placed.get(key));
    }

    /** The final rows of one scenario, by slot. */
    Map<Object, Bag> results(int key) {
        return results.get(key);
    }

    Evidence evidence() {
        return evidence;
    }

    Metrics metrics() {
        return metrics;
    }

    /**
     * The row that the function was last given, if the job had one scenario and a witness beside
     * it.
     */
    @Nullable Struct lastRow() {
        return scenarios.size() == 1 && lastStep >= 0
                ? scenarios.get(0).steps().get(lastStep).row()
                : null;
    }

    /** The query as a user would write it. Empty for DataStream and the Table API. */
    String describe() {
        if (!aggregate.isSql() || usesTableApi()) {
            return "";
        }
        String sql =
                recipe.query
                        .sql(columns.arguments())
                        .replaceFirst(", (0|" + Columns.STEP + "), ", ", ")
                        .replaceFirst(
                                Query.WITNESS + "\\(.*?, " + Query.FUNCTION + "\\(",
                                Matcher.quoteReplacement(aggregate.subject().name() + "("));
        return recipe.options.entrySet().stream()
                        .map(
                                option ->
                                        "  SET '"
                                                + option.getKey()
                                                + "' = '"
                                                + option.getValue()
                                                + "';\n")
                        .collect(joining())
                + "  "
                + sql.replaceAll(" (FROM|GROUP BY|WINDOW) ", "\n  $1 ")
                + ";";
    }

    private Script script() {
        int splitCount =
                1
                        + placed.stream()
                                .flatMap(List::stream)
                                .mapToInt(placement -> placement.split)
                                .max()
                                .orElse(0);
        return new Script(
                IntStream.range(0, splitCount).mapToObj(this::events).collect(toList()),
                recipe.reusesBuffers);
    }

    private List<Event> events(int split) {
        List<Event> events = new ArrayList<>();
        for (int phase = 0; phase < PHASES; phase++) {
            for (int key = 0; key < placed.size(); key++) {
                addRows(key, phase, split, events);
            }
            events.addAll(recipe.query.afterPhase(phase));
        }
        return events;
    }

    private void addRows(int key, int phase, int split, List<Event> events) {
        List<Placement> rows =
                placed.get(key).stream()
                        .filter(row -> row.phase == phase && row.split == split)
                        .collect(toList());
        int padding = rows.isEmpty() ? 0 : recipe.query.padding(scenarios.get(key), events.size());
        for (int i = 0; i < padding; i++) {
            // Each row of padding is a group of its own, under a negative key.
            events.add(
                    Columns.event(
                            -1 - (2 * events.size() + split), new Placement(rows.get(0).step, -1)));
        }
        rows.forEach(row -> events.add(Columns.event(key, row)));
    }

    private JobClient submit(Job job, StreamExecutionEnvironment environment, Script script) {
        TableEnvironment tables = job.tables(environment);
        tables.createTemporaryTable(
                Columns.INPUT,
                job.input(Columns.INPUT, columns.schema(recipe.query.clock()), script));
        tables.createTemporarySystemFunction(
                Query.FUNCTION, (UserDefinedFunction) aggregate.subject().original());
        tables.createTemporarySystemFunction(
                Query.WITNESS,
                aggregate.isTable()
                        ? new TableWitness(job.channel())
                        : new Witness(
                                job.channel(),
                                !usesTableApi() && !(recipe.query instanceof Distinct)));
        StatementSet statements = tables.createStatementSet();
        if (usesTableApi()) {
            ConvertedType result = aggregate.signature().result();
            Table input = tables.from(Columns.INPUT);
            statements.addInsert(
                    job.output(RESULTS),
                    call(input, Query.FUNCTION, columns.argumentExpressions(), result.columns()));
            statements.addInsert(
                    job.output(Query.WITNESS),
                    call(input, Query.WITNESS, new Object[] {Expressions.$(Columns.STEP)}, 1));
        } else {
            statements.addInsert(
                    job.output(RESULTS), tables.sqlQuery(recipe.query.sql(columns.arguments())));
        }
        return statements.execute().getJobClient().orElseThrow();
    }

    private Table call(Table input, String function, Object[] arguments, int resultColumns) {
        String[] names =
                IntStream.range(0, resultColumns)
                        .mapToObj(i -> "result" + i)
                        .toArray(String[]::new);
        ApiExpression call =
                Expressions.call(function, arguments)
                        .as(names[0], Arrays.copyOfRange(names, 1, names.length));
        return recipe.query.table(
                input,
                call,
                Arrays.stream(names).map(Expressions::$).toArray(ApiExpression[]::new),
                aggregate.isTable());
    }

    /**
     * The Table API spreads a row over columns, and so loses the difference between NULL and a row
     * of NULLs.
     */
    boolean flattensResults() {
        return usesTableApi() && aggregate.signature().result().isComposite();
    }

    private boolean usesTableApi() {
        return recipe.tableApi || aggregate.isTable();
    }

    private void apply(Step change) {
        Struct row = change.row();
        int key = (Integer) requireNonNull(row.get(0));
        if (key < 0) {
            return;
        }
        Object result =
                flattensResults()
                        ? new Struct(row.fields().subList(FIRST_RESULT_COLUMN, row.size()))
                        : row.get(FIRST_RESULT_COLUMN);
        Bag rows = results.get(key).computeIfAbsent(requireNonNull(row.get(1)), slot -> new Bag());
        if (change.adds()) {
            rows.add(result);
        } else if (aggregate.isTable()) {
            rows.retract(result);
        } else {
            // Flink computes the old result anew to retract it, perhaps rounded another way.
            results.get(key).remove(row.get(1));
        }
    }
}
