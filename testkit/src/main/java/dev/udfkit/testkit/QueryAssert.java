package dev.udfkit.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.internal.sql.laws.QueryLaws;
import dev.udfkit.testkit.internal.sql.laws.StateLeft;
import dev.udfkit.testkit.internal.sql.query.JobRunner;
import dev.udfkit.testkit.internal.sql.query.Output;
import dev.udfkit.testkit.internal.sql.query.QueryFailure;
import dev.udfkit.testkit.internal.sql.query.ScriptRun;
import java.util.Arrays;
import java.util.Optional;
import org.apache.flink.types.Row;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.assertj.core.annotation.CheckReturnValue;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ListAssert;
import org.jspecify.annotations.Nullable;

/**
 * Assertions on what SQL has produced. Values are read by the types of their columns.
 *
 * <p>They look at the last statement if that is a SELECT, and otherwise at the only sink. Choose
 * another result with {@link #sink} or {@link #select}. A job runs when an assertion first needs
 * it.
 */
public final class QueryAssert {
    private final ScriptRun run;
    private final @Nullable Output chosen;

    QueryAssert(ScriptRun run, @Nullable Output chosen) {
        this.run = run;
        this.chosen = chosen;
    }

    /**
     * Turns to what the SQL writes into a table. Its rows hold the columns that an INSERT fills.
     *
     * @param name as in {@code "totals"} or {@code "shop.totals"}
     */
    @CheckReturnValue
    public QueryAssert sink(String name) {
        return new QueryAssert(run, run.sink(name));
    }

    /** Turns to one of several SELECT statements, counted from 1. */
    @CheckReturnValue
    public QueryAssert select(int number) {
        return new QueryAssert(run, run.select(number));
    }

    /**
     * Checks the exact changelog, in order. An upsert counts as an update of the row it replaces.
     */
    @CanIgnoreReturnValue
    public QueryAssert hasChangelog(Change... expected) {
        output().expectChangelog(Change.steps(Arrays.asList(expected)));
        return this;
    }

    /** Checks the final table, in any order. */
    @CanIgnoreReturnValue
    public QueryAssert hasRows(Row... expected) {
        output().expectRows(Arrays.asList(expected));
        return this;
    }

    /** Checks a metric of the job's functions, as {@link Outcome#hasMetric} does. */
    @CanIgnoreReturnValue
    public QueryAssert hasMetric(String name, Object expected) {
        run.metrics(focus()).expect(name, expected);
        return this;
    }

    /**
     * Runs the SQL again with a crash and restore after each step, on RocksDB, at parallelism 2
     * with a rescale, and in mini-batches. All runs must end with the same tables, wherever the
     * query's meaning fixes them. It covers every job whose tables have rows, and prints what it
     * has proven.
     */
    @CanIgnoreReturnValue
    public QueryAssert obeysLaws() {
        System.out.println(QueryLaws.prove(run.runners(focus())));
        return this;
    }

    /**
     * Checks that no operator has keyed state or timers left. If a table's script ends with a
     * watermark, that is the moment. Otherwise event time first passes until the timers have fired.
     */
    @CanIgnoreReturnValue
    public QueryAssert leavesNoState() {
        StateLeft.requireNone(run.runners(focus()), Optional.empty());
        return this;
    }

    /** Like {@link #leavesNoState()}, for the operators that call the function of this SQL name. */
    @CanIgnoreReturnValue
    public QueryAssert leavesNoState(String function) {
        StateLeft.requireNone(run.runners(focus()), Optional.of(function));
        return this;
    }

    /**
     * Checks that Flink refuses the SQL or that one of its jobs fails, and goes on with AssertJ on
     * the failure. Its cause is what Flink or the function threw. A timeout does not count, nor a
     * mistake of the test's, such as a table that is not scripted.
     */
    @CanIgnoreReturnValue
    public AbstractThrowableAssert<?, ? extends Throwable> fails() {
        try {
            runToEnd();
        } catch (QueryFailure failure) {
            return assertThat(failure);
        }
        throw new AssertionError("The SQL ran to the end of its input, but should have failed.");
    }

    /** Goes on with AssertJ on the changelog: rows with their kinds and field names. */
    @CheckReturnValue
    public ListAssert<Row> changelog() {
        return assertThat(output().changelogAsRows());
    }

    /** Goes on with AssertJ on the final table. */
    @CheckReturnValue
    public ListAssert<Row> rows() {
        return assertThat(output().tableAsRows());
    }

    /** SQL that no assertion has looked at must at least run. */
    void runUnlessAsserted() {
        if (!run.isAsserted()) {
            runToEnd();
        }
    }

    private void runToEnd() {
        run.runners(focus()).forEach(JobRunner::plain);
    }

    private Output output() {
        return chosen == null ? run.requireObviousOutput() : chosen;
    }

    private Optional<Output> focus() {
        return chosen == null ? run.obviousOutput() : Optional.of(chosen);
    }
}
