package dev.udfkit.testkit.internal.sql.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.text.Manual;
import dev.udfkit.testkit.internal.sql.sandbox.DeclaredTable;
import dev.udfkit.testkit.internal.sql.sandbox.Feed;
import dev.udfkit.testkit.internal.sql.sandbox.FileSettings;
import dev.udfkit.testkit.internal.sql.sandbox.PlannedJob;
import dev.udfkit.testkit.internal.sql.sandbox.Sandbox;
import dev.udfkit.testkit.internal.sql.sandbox.TableUse;
import dev.udfkit.testkit.internal.sql.script.SqlStatement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;
import org.apache.flink.table.operations.Operation;

/** One job of a script, which Flink has planned: a SELECT, an INSERT or a statement set. */
public final class SqlJob {
    final Fixture fixture;
    final List<Operation> definitions;
    final List<SqlStatement> statements;
    final FileSettings settings;
    final TableUse tables;
    final Map<DeclaredTable, Source> sources = new LinkedHashMap<>();
    final Map<String, Class<?>> functions;
    private final Optional<String> staleRowsReason;

    SqlJob(
            Fixture fixture,
            List<Operation> definitions,
            List<SqlStatement> statements,
            FileSettings settings,
            TableUse tables,
            Map<String, Class<?>> functions,
            Optional<String> staleRowsReason) {
        this.fixture = fixture;
        this.definitions = List.copyOf(definitions);
        this.statements = List.copyOf(statements);
        this.settings = settings;
        this.tables = tables;
        this.functions = functions;
        this.staleRowsReason = staleRowsReason;
    }

    public String place() {
        return statements.get(0).place();
    }

    /** Where the INSERT into this table stands. */
    public String placeOf(DeclaredTable sink) {
        List<SqlStatement> parts =
                statements.stream().flatMap(each -> each.parts().stream()).collect(toList());
        return parts.get(Math.max(0, tables.targets.indexOf(sink.id))).place();
    }

    /** The message for a check that could not have failed. */
    public String notPutToTheTest(String reason) {
        return "The SQL in " + place() + " was not put to the test: " + reason + ".";
    }

    public Configuration configuration() {
        return fixture.configuration(settings, Map.of());
    }

    public boolean isBatch() {
        return configuration().get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.BATCH;
    }

    /** The functions of the test and of the file. */
    public Set<String> functionNames() {
        return functions.keySet();
    }

    public boolean isDeterministic(String function) {
        Supplier<? extends UserDefinedFunction> ofTest = fixture.functions().get(function);
        UserDefinedFunction instance =
                ofTest == null
                        ? UserDefinedFunctionHelper.instantiateFunction(
                                requireNonNull(functions.get(function)))
                        : ofTest.get();
        return instance.isDeterministic();
    }

    /** Fails if Flink finds that the job's updates may miss the rows that they replace. */
    public void requireDeterministicUpdates() {
        if (staleRowsReason.isPresent()) {
            throw new QueryFailure(
                    "The SQL in "
                            + place()
                            + " leaves stale rows: to take a row back, it computes the row again, and may get another. Flink's reason:\n\n"
                            + staleRowsReason.get()
                            + "\n\n"
                            + Manual.see("queries.md#results-that-are-not-deterministic"),
                    null);
        }
    }

    boolean isSelect() {
        return tables.written.stream().anyMatch(DeclaredTable::isResultOfSelect);
    }

    /** Whether every table that it reads has rows, from the test or from a job that can run. */
    boolean canRun() {
        return sources.values().stream().allMatch(Source::isAvailable);
    }

    /** Plans it in a new session. */
    PlannedJob plan(StreamExecutionEnvironment environment, Feed feed) {
        Sandbox sandbox = new Sandbox(environment, fixture, feed);
        definitions.forEach(sandbox::define);
        return sandbox.plan(statements);
    }
}
