package dev.udfkit.examples.runner;

import java.util.ArrayList;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** Runs scripts as Flink's SQL client would, on a {@link LocalFlink}. */
public final class Session implements AutoCloseable {
    private static final Pattern SET = Pattern.compile("SET '([^']*)' = '(.*)'");
    private static final Pattern LIMIT = Pattern.compile("\\sLIMIT (\\d+)$");

    private final Report report;
    private final Configuration settings = LocalFlink.settings();
    private final List<String> definitions = new ArrayList<>();
    private @Nullable TableEnvironment tables;
    private @Nullable JobClient insertJob;

    public Session(Report report) {
        this.report = report;
    }

    /** Shows and runs each statement. A statement set goes on in the background. */
    public void run(Script script) throws Exception {
        for (Script.Statement statement : script.statements()) {
            report.text(statement.written);
            execute(statement.sql);
        }
    }

    /** Runs a query of the Table API and shows its changelog. */
    public void show(String comment, Table query) throws Exception {
        report.text("\n-- " + comment);
        collect(query, Long.MAX_VALUE);
    }

    /** Completes when the job of the last statement set ends. */
    public CompletableFuture<JobExecutionResult> insertResult() {
        if (insertJob == null) {
            throw new IllegalStateException("No statement set has been run.");
        }
        return insertJob.getJobExecutionResult();
    }

    /** The tables and functions defined so far. */
    public TableEnvironment tables() {
        if (tables == null) {
            tables =
                    StreamTableEnvironment.create(
                            StreamExecutionEnvironment.createLocalEnvironment(settings.clone()),
                            EnvironmentSettings.newInstance().withConfiguration(settings).build());
            definitions.forEach(tables::executeSql);
        }
        return tables;
    }

    /** Cancels the statement set, if it still runs. */
    @Override
    public void close() {
        if (insertJob != null && !insertResult().isDone()) {
            insertJob.cancel().join();
            insertResult().handle((result, cancellation) -> null).join();
        }
    }

    private void execute(String sql) throws Exception {
        Matcher set = SET.matcher(sql);
        if (set.matches()) {
            settings.setString(set.group(1), set.group(2));
            // An environment is fixed to streaming or batch, so the next statement gets a new one.
            tables = null;
        } else if (sql.startsWith("CREATE")) {
            tables().executeSql(sql);
            definitions.add(sql);
        } else if (sql.startsWith("EXECUTE STATEMENT SET")) {
            insertJob = tables().executeSql(sql).getJobClient().orElseThrow();
        } else {
            // LIMIT ends the rows of an endless query, but not its job.
            Matcher limit = LIMIT.matcher(sql);
            collect(
                    tables().sqlQuery(sql),
                    limit.find() ? Long.parseLong(limit.group(1)) : Long.MAX_VALUE);
        }
    }

    private void collect(Table query, long limit) throws Exception {
        CloseableIterator<Row> rows = query.execute().collect();
        try {
            report.changelog(
                    query.getResolvedSchema().getColumnNames(),
                    StreamSupport.stream(
                                    Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED),
                                    false)
                            .limit(limit)
                            .iterator());
        } finally {
            rows.close();
        }
    }
}
