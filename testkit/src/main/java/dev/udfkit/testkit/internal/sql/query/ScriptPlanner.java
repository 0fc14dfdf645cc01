package dev.udfkit.testkit.internal.sql.query;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.sql.sandbox.FileSettings;
import dev.udfkit.testkit.internal.sql.sandbox.Mistake;
import dev.udfkit.testkit.internal.sql.sandbox.PlannedJob;
import dev.udfkit.testkit.internal.sql.sandbox.Sandbox;
import dev.udfkit.testkit.internal.sql.script.SqlStatement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.operations.BeginStatementSetOperation;
import org.apache.flink.table.operations.CompileAndExecutePlanOperation;
import org.apache.flink.table.operations.EndStatementSetOperation;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.NopOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.StatementSetOperation;
import org.apache.flink.table.operations.TruncateTableOperation;
import org.apache.flink.table.operations.command.ExecutePlanOperation;
import org.apache.flink.table.operations.command.ResetOperation;
import org.apache.flink.table.operations.command.SetOperation;
import org.apache.flink.table.operations.ddl.AnalyzeTableOperation;
import org.apache.flink.table.operations.ddl.CompilePlanOperation;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Takes a script through Flink's parser and planner, statement by statement, and runs nothing. */
final class ScriptPlanner {
    /** These only show something, or address a cluster or a client. */
    private static final Set<String> WITHOUT_EFFECT =
            Set.of("SHOW", "DESC", "DESCRIBE", "EXPLAIN", "HELP", "CLEAR", "ADD", "REMOVE", "STOP");

    private final Fixture fixture;
    private final TableFlow flow;
    private final List<Operation> definitions = new ArrayList<>();
    private final PlanFiles plans = new PlanFiles();
    private final List<SqlJob> jobs = new ArrayList<>();
    private FileSettings settings = FileSettings.NONE;
    private @Nullable Sandbox session;

    /** The BEGIN STATEMENT SET that awaits its END, and the INSERTs after it. */
    private final List<SqlStatement> openSet = new ArrayList<>();

    ScriptPlanner(Fixture fixture, TableFlow flow) {
        this.fixture = fixture;
        this.flow = flow;
    }

    /** Throws {@link QueryFailure} at the first statement that Flink refuses. */
    List<SqlJob> jobsOf(List<SqlStatement> statements) {
        for (SqlStatement statement : statements) {
            if (statement.keyword().equals("QUIT") || statement.keyword().equals("EXIT")) {
                break;
            }
            blaming(statement, () -> visit(statement));
        }
        if (!openSet.isEmpty()) {
            throw new QueryFailure(
                    "The statement set in " + openSet.get(0).place() + " has no END.", null);
        }
        flow.checkUnreadTables(this::session);
        return jobs;
    }

    private void visit(SqlStatement statement) {
        Operation operation = session().parse(statement);
        if (operation instanceof EndStatementSetOperation) {
            if (openSet.isEmpty()) {
                throw new ValidationException("END has no BEGIN STATEMENT SET before it.");
            }
            addJob(List.copyOf(openSet.subList(1, openSet.size())));
            openSet.clear();
        } else if (!openSet.isEmpty() && !(operation instanceof ModifyOperation)) {
            throw new ValidationException("A statement set takes only INSERTs until its END.");
        } else if (!openSet.isEmpty() || operation instanceof BeginStatementSetOperation) {
            openSet.add(statement);
        } else if (operation instanceof SetOperation) {
            SetOperation set = (SetOperation) operation;
            set.getKey().ifPresent(key -> change(settings.with(key, set.getValue().orElseThrow())));
        } else if (operation instanceof ResetOperation) {
            change(
                    ((ResetOperation) operation)
                            .getKey()
                            .map(settings::without)
                            .orElse(FileSettings.NONE));
        } else if (operation instanceof CompilePlanOperation) {
            CompilePlanOperation compile = (CompilePlanOperation) operation;
            compile(statement, compile.getFilePath(), compile.isIfNotExists());
        } else if (operation instanceof CompileAndExecutePlanOperation) {
            String path = ((CompileAndExecutePlanOperation) operation).getFilePath();
            compile(statement, path, true);
            execute(statement, path);
        } else if (operation instanceof ExecutePlanOperation) {
            execute(statement, ((ExecutePlanOperation) operation).getFilePath());
        } else if (operation instanceof AnalyzeTableOperation) {
            requireBatchMode("ANALYZE TABLE");
        } else if (operation instanceof TruncateTableOperation) {
            ObjectIdentifier table = ((TruncateTableOperation) operation).getTableIdentifier();
            requireBatchMode("TRUNCATE TABLE");
            session().checkTruncate(table);
            if (flow.hasRows(table)) {
                throw unsupported(statement, "removes rows that the test or an INSERT has given");
            }
        } else if (statement.keyword().equals("UPDATE") || statement.keyword().equals("DELETE")) {
            throw unsupported(
                    statement, "changes rows in place, which only the real connector can");
        } else if (runsJob(operation)) {
            addJob(List.of(statement));
        } else if (Sandbox.isDefinition(operation)) {
            flow.noteDefinition(operation, statement);
            session().define(operation);
            definitions.add(operation);
        } else if (!(operation instanceof NopOperation)
                && !WITHOUT_EFFECT.contains(statement.keyword())) {
            throw unsupported(statement, "needs a real catalog or a SQL gateway");
        }
    }

    private static boolean runsJob(Operation operation) {
        return operation instanceof QueryOperation
                || operation instanceof ModifyOperation
                || operation instanceof StatementSetOperation;
    }

    private void compile(SqlStatement statement, String path, boolean onlyIfAbsent) {
        if (!onlyIfAbsent || plans.at(path).isEmpty()) {
            boolean mayReplace = configuration().get(TableConfigOptions.PLAN_FORCE_RECOMPILE);
            plans.compile(path, statement, session(), settings, mayReplace);
        }
    }

    private void execute(SqlStatement statement, String path) {
        PlanFiles.Compiled plan =
                plans.at(path)
                        .orElseThrow(
                                () ->
                                        unsupported(
                                                statement,
                                                "runs a plan from a file, with connectors of its own"));
        session().checkPlan(plan.json);
        FileSettings current = settings;
        change(current.withPlannerOf(plan.settings));
        addJob(List.of(plan.statement));
        change(current);
    }

    private void requireBatchMode(String statement) {
        if (configuration().get(ExecutionOptions.RUNTIME_MODE) != RuntimeExecutionMode.BATCH) {
            throw new ValidationException(statement + " is not supported in streaming mode.");
        }
    }

    private Configuration configuration() {
        return fixture.configuration(settings, Map.of());
    }

    private void addJob(List<SqlStatement> statements) {
        List<SqlStatement> parts =
                statements.stream().flatMap(each -> each.parts().stream()).collect(toList());
        if (parts.isEmpty()) {
            return;
        }
        SqlJob job;
        try {
            job = plan(statements);
        } catch (RuntimeException e) {
            // Flink does not say which INSERT of a set it refuses.
            if (parts.size() > 1) {
                session = null;
                parts.forEach(part -> blaming(part, () -> plan(List.of(part))));
            }
            throw QueryFailure.ofPlanning(parts.get(0), e);
        }
        if (parts.size() > 1 && !Collections.disjoint(job.tables.read(), job.tables.written)) {
            session = null;
            addInOrderOfFlow(parts);
        } else {
            add(job);
        }
    }

    /** One INSERT of a set reads what another writes, so each gets a job, the writer first. */
    private void addInOrderOfFlow(List<SqlStatement> parts) {
        List<SqlJob> waiting = parts.stream().map(part -> plan(List.of(part))).collect(toList());
        while (!waiting.isEmpty()) {
            SqlJob next =
                    waiting.stream()
                            .filter(job -> waiting.stream().noneMatch(other -> feeds(other, job)))
                            .findFirst()
                            .orElse(waiting.get(0));
            waiting.remove(next);
            add(next);
        }
    }

    private static boolean feeds(SqlJob writer, SqlJob reader) {
        return !writer.equals(reader)
                && !Collections.disjoint(writer.tables.written, reader.tables.read());
    }

    private SqlJob plan(List<SqlStatement> statements) {
        PlannedJob planned = session().plan(statements);
        Optional<String> staleRowsReason = planned.check();
        return new SqlJob(
                fixture,
                definitions,
                statements,
                settings,
                planned.tables(),
                session().functionClasses(),
                staleRowsReason);
    }

    private void add(SqlJob job) {
        flow.connect(job, session());
        jobs.add(job);
        definitions.addAll(job.tables.definitions);
    }

    /** A session's mode is fixed, so other settings get a new one. */
    private void change(FileSettings changed) {
        if (!changed.options().equals(settings.options())) {
            settings = changed;
            session = null;
            session();
        }
    }

    @CanIgnoreReturnValue
    private Sandbox session() {
        if (session == null) {
            Sandbox fresh =
                    new Sandbox(new StreamExecutionEnvironment(configuration()), fixture, flow);
            definitions.forEach(fresh::define);
            session = fresh;
        }
        return session;
    }

    private static void blaming(SqlStatement statement, Runnable work) {
        try {
            work.run();
        } catch (Mistake | QueryFailure e) {
            throw e;
        } catch (Exception | AssertionError | LinkageError e) {
            // The planner is written in Scala, and throws checked exceptions too.
            throw QueryFailure.ofPlanning(statement, e);
        }
    }

    private static Mistake unsupported(SqlStatement statement, String why) {
        return new Mistake(
                "queries.md#files",
                "The statement in "
                        + statement.place()
                        + " "
                        + why
                        + ", so a test cannot run it. Move it to a file of its own.");
    }
}
