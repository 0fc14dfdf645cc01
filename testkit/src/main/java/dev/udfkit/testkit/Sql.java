package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.function.SqlSubject;
import dev.udfkit.testkit.internal.query.QueryRunner;
import dev.udfkit.testkit.internal.query.SqlScript;
import dev.udfkit.testkit.internal.report.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.assertj.core.annotation.CheckReturnValue;

/**
 * A place to run whole queries on the MiniCluster. {@link SqlExtension} provides it:
 *
 * <pre>{@code
 * sql.function("wavg", WeightedAvg.class)
 *     .table("bids", "price BIGINT, weight INT", insert(10, 1), insert(20, 2))
 *     .assertThatQuery("SELECT wavg(price, weight) FROM bids")
 *     .hasChangelog(insert(10), update(10).to(16));
 * }</pre>
 *
 * <p>Each query is a new job in streaming mode, at parallelism 1 and in UTC, unless {@link #set}
 * says otherwise.
 */
public final class Sql {
    private final QueryRunner runner;
    private boolean hasRun;

    Sql(ClassLoader classLoader) {
        runner = new QueryRunner(classLoader);
    }

    /** Registers a function of any kind, process table functions included. */
    @CanIgnoreReturnValue
    public Sql function(String name, Class<? extends UserDefinedFunction> function) {
        return function(name, SqlSubject.byClass(function));
    }

    /** Registers a function that takes constructor arguments. */
    @CanIgnoreReturnValue
    public Sql function(String name, Supplier<? extends UserDefinedFunction> function) {
        runner.addFunction(name, function);
        return this;
    }

    /**
     * Defines a table that plays the changes in order. It hides any table of that name that a file
     * creates.
     *
     * @param columns what stands between the parentheses of {@code CREATE TABLE}. For the changes
     *     to include {@link UdfAssertions#watermark}s, end it with {@code WATERMARK FOR ts AS
     *     SOURCE_WATERMARK()}.
     */
    @CanIgnoreReturnValue
    public Sql table(String name, String columns, Change... changes) {
        return table(name, columns, Arrays.asList(changes));
    }

    /** Like {@link #table(String, String, Change...)}. */
    @CanIgnoreReturnValue
    public Sql table(String name, String columns, List<Change> changes) {
        runner.addTable(name, columns, Change.changelog(changes));
        return this;
    }

    /** Sets one of Flink's options, as a {@code SET} statement does. */
    @CanIgnoreReturnValue
    public Sql set(String key, String value) {
        runner.set(key, value);
        return this;
    }

    /** Sets a parameter for {@link FunctionContext#getJobParameter}. */
    @CanIgnoreReturnValue
    public Sql withJobParameter(String key, String value) {
        runner.settings().jobParameters.put(key, value);
        return this;
    }

    /** Sets how long a job may take. The default is two minutes. */
    @CanIgnoreReturnValue
    public Sql withTimeout(Duration timeout) {
        runner.settings().setTimeout(timeout);
        return this;
    }

    /**
     * Runs a query to the end of its input. Statements such as {@code SET}, {@code CREATE VIEW} and
     * {@code CREATE FUNCTION} may come before it. Of an {@code INSERT INTO}, the query is run and
     * the sink left alone.
     */
    @CheckReturnValue
    public QueryAssert assertThatQuery(String statements) {
        return run("the query", statements);
    }

    /** Like {@link #assertThatQuery}, for the statements in a UTF-8 file. */
    @CheckReturnValue
    public QueryAssert assertThatFile(Path file) {
        hasRun = true;
        try {
            return run(file.toString(), TextFiles.read(file));
        } catch (IOException e) {
            throw new AssertionError(
                    "Cannot read " + file.toAbsolutePath() + " as UTF-8 text: " + e, e);
        }
    }

    boolean hasRun() {
        return hasRun;
    }

    private QueryAssert run(String source, String statements) {
        hasRun = true;
        return new QueryAssert(runner.run(new SqlScript(source, statements)));
    }
}
