package dev.udfkit.testkit.internal.query;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.cluster.Disruption;
import dev.udfkit.testkit.internal.cluster.Job;
import dev.udfkit.testkit.internal.cluster.JobFailure;
import dev.udfkit.testkit.internal.example.Changelog;
import dev.udfkit.testkit.internal.flink.FlinkVersions;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.Settings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.DataType;

/** Holds a test's functions, tables and options, and runs a job for each of its queries. */
public final class QueryRunner {
    private static final String RESULTS = "results";

    private final ClassLoader classLoader;
    private final Settings settings = new Settings();
    private final Map<String, String> options = new HashMap<>();
    private final Map<String, Supplier<? extends UserDefinedFunction>> functions =
            new LinkedHashMap<>();
    private final Map<String, ScriptedTable> tables = new LinkedHashMap<>();

    public QueryRunner(ClassLoader classLoader) {
        FlinkVersions.requireOneVersion();
        this.classLoader = classLoader;
        // Otherwise the clock would decide which rows are late.
        options.put("pipeline.auto-watermark-interval", "0");
    }

    public Settings settings() {
        return settings;
    }

    public void set(String key, String value) {
        options.put(key, value);
    }

    public void addFunction(String name, Supplier<? extends UserDefinedFunction> function) {
        functions.put(name, function);
    }

    public void addTable(String name, String columns, Changelog changes) {
        tables.put(name, new ScriptedTable(name, columns, changes));
    }

    public QueryResult run(SqlScript script) {
        Map<String, String> allOptions = new HashMap<>(script.options());
        allOptions.putAll(options);
        AtomicReference<String> place = new AtomicReference<>("the test's set-up");
        AtomicReference<DataType> rowType = new AtomicReference<>();
        try (Job job =
                new Job(classLoader, allOptions, settings.jobParameters, settings.jobTimeout())) {
            job.run(
                    environment -> {
                        TableEnvironment sql = job.tables(environment);
                        functions.forEach(
                                (name, function) ->
                                        sql.createTemporarySystemFunction(name, function.get()));
                        Consumer<SqlScript.Statement> execute =
                                statement -> {
                                    place.set(statement.place);
                                    sql.executeSql(statement.text);
                                };
                        // Functions first, since a table's computed column may call one.
                        script.setUp().stream()
                                .filter(SqlScript.Statement::createsFunction)
                                .forEach(execute);
                        for (ScriptedTable table : tables.values()) {
                            place.set("the columns of the table " + table.name());
                            table.create(job, sql, classLoader);
                        }
                        script.setUp().stream()
                                .filter(
                                        statement ->
                                                !statement.createsFunction()
                                                        && tables.keySet().stream()
                                                                .noneMatch(
                                                                        statement
                                                                                ::createsTemporaryTable))
                                .forEach(execute);
                        place.set(script.query().place);
                        Table query = sql.sqlQuery(script.query().text);
                        rowType.set(query.getResolvedSchema().toSourceRowDataType());
                        return query.executeInsert(job.output(RESULTS))
                                .getJobClient()
                                .orElseThrow();
                    },
                    Disruption.NONE);
            return new QueryResult(
                    requireNonNull(rowType.get()),
                    job.channel().rows(RESULTS),
                    job.channel().metrics,
                    classLoader);
        } catch (JobFailure failure) {
            throw explain(failure, String.valueOf(place.get()));
        }
    }

    private AssertionError explain(JobFailure failure, String place) {
        for (Supplier<? extends UserDefinedFunction> supplier : functions.values()) {
            Class<?> function = supplier.get().getClass();
            Optional<FunctionFailure> own = failure.inFunction(function, null);
            if (own.isPresent()) {
                return new AssertionError(
                        function.getSimpleName() + " " + own.get().describe(), own.get().thrown());
            }
        }
        return new AssertionError(
                "The SQL in " + place + " " + failure.describe(), failure.rootCause());
    }
}
