package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.core.function.SqlSubject;
import dev.udfkit.testkit.internal.core.text.TextFiles;
import dev.udfkit.testkit.internal.sql.query.Fixture;
import dev.udfkit.testkit.internal.sql.query.ScriptRun;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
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
 * <p>Each query is a new job in streaming mode, at parallelism 1 and in UTC, unless {@link #set} or
 * a SET statement says otherwise. No connector, catalog, path or address that the SQL names is
 * used.
 */
public final class Sql {
    private final Fixture fixture;
    private final List<QueryAssert> queries = new ArrayList<>();
    private final String test;
    private boolean hasRun;

    Sql(ClassLoader classLoader) {
        this(classLoader, "the query");
    }

    /** On the page, SQL that has no file goes by the name of its test. */
    Sql(ClassLoader classLoader, String test) {
        this.test = test;
        fixture = new Fixture(classLoader);
    }

    /**
     * Registers a function of any kind, process table functions included. It takes the place of any
     * function of that name that the SQL creates.
     */
    @CanIgnoreReturnValue
    public Sql function(String name, Class<? extends UserDefinedFunction> function) {
        return function(name, SqlSubject.byClass(function));
    }

    /** Registers a function that takes constructor arguments. */
    @CanIgnoreReturnValue
    public Sql function(String name, Supplier<? extends UserDefinedFunction> function) {
        fixture.addFunction(name, function);
        return this;
    }

    /**
     * Scripts a table that the SQL creates. It plays the changes in order.
     *
     * @param name as in {@code "orders"}, which means that table in any database, or {@code
     *     "shop.orders"}
     * @param changes their rows hold the table's physical columns, or those and its metadata
     *     columns, in the order of the CREATE TABLE. Metadata that is left out is NULL.
     */
    @CanIgnoreReturnValue
    public Sql table(String name, Change... changes) {
        return table(name, Arrays.asList(changes));
    }

    /** Like {@link #table(String, Change...)}. */
    @CanIgnoreReturnValue
    public Sql table(String name, List<Change> changes) {
        fixture.addTable(name, null, Change.steps(changes));
        return this;
    }

    /**
     * Defines and scripts a table. If the SQL creates one of that name, the columns must agree.
     *
     * @param columns what stands between the parentheses of {@code CREATE TABLE}. With {@code
     *     WATERMARK FOR ts AS SOURCE_WATERMARK()}, only the script's {@link
     *     UdfAssertions#watermark}s advance event time.
     */
    @CanIgnoreReturnValue
    public Sql table(String name, String columns, Change... changes) {
        return table(name, columns, Arrays.asList(changes));
    }

    /** Like {@link #table(String, String, Change...)}. */
    @CanIgnoreReturnValue
    public Sql table(String name, String columns, List<Change> changes) {
        fixture.addTable(name, columns, Change.steps(changes));
        return this;
    }

    /** Sets one of Flink's options. It wins over a {@code SET} statement. */
    @CanIgnoreReturnValue
    public Sql set(String key, String value) {
        fixture.set(key, value);
        return this;
    }

    /** Sets a parameter for {@link FunctionContext#getJobParameter}. */
    @CanIgnoreReturnValue
    public Sql withJobParameter(String key, String value) {
        fixture.setJobParameter(key, value);
        return this;
    }

    /**
     * Gives the value for each {@code ${name}} in the SQL. Within quotes the value stays text,
     * whatever it holds. Elsewhere it is read as SQL.
     */
    @CanIgnoreReturnValue
    public Sql withVariable(String name, String value) {
        fixture.setVariable(name, value);
        return this;
    }

    /** Sets how long a job may take. The default is two minutes. */
    @CanIgnoreReturnValue
    public Sql withTimeout(Duration timeout) {
        fixture.setTimeout(timeout);
        return this;
    }

    /**
     * Starts a check of any number of statements. Flink parses and plans them all. A job runs to
     * the end of its input when an assertion needs its result.
     */
    @CheckReturnValue
    public QueryAssert assertThatQuery(String statements) {
        return run(test, "the query", statements);
    }

    /** Like {@link #assertThatQuery}, for the statements in a UTF-8 file. */
    @CheckReturnValue
    public QueryAssert assertThatFile(Path file) {
        hasRun = true;
        try {
            return run(file.toString(), file.toString(), TextFiles.read(file));
        } catch (CharacterCodingException e) {
            throw new AssertionError(
                    file.toAbsolutePath() + " is not UTF-8 text. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new AssertionError("Cannot read " + file.toAbsolutePath() + ": " + e, e);
        }
    }

    /** Fails a test that has checked nothing. */
    void finish() {
        if (!hasRun) {
            throw new AssertionError(
                    "The test ran no query, so it has checked nothing. End it with sql.assertThatQuery(...).");
        }
        queries.forEach(QueryAssert::runUnlessAsserted);
    }

    private QueryAssert run(String name, String source, String statements) {
        hasRun = true;
        QueryAssert query = new QueryAssert(name, new ScriptRun(fixture, source, statements));
        queries.add(query);
        return query;
    }
}
