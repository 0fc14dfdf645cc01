package dev.udfkit.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.junit.Asserts;
import dev.udfkit.testkit.internal.sql.laws.QueryLaws;
import dev.udfkit.testkit.internal.sql.laws.StateLeft;
import dev.udfkit.testkit.internal.sql.query.JobRunner;
import dev.udfkit.testkit.internal.sql.query.Output;
import dev.udfkit.testkit.internal.sql.query.QueryFailure;
import dev.udfkit.testkit.internal.sql.query.ScriptRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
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
public class QueryAssert {
    private final String name;
    private final ScriptRun run;
    private final @Nullable Output chosen;
    private final Map<String, String> ignored;

    /** The name is that of its entry on the page. */
    QueryAssert(String name, ScriptRun run) {
        this(name, run, null, new LinkedHashMap<>());
    }

    QueryAssert(QueryAssert same) {
        this(same.name, same.run, same.chosen, same.ignored);
    }

    private QueryAssert(
            String name, ScriptRun run, @Nullable Output chosen, Map<String, String> ignored) {
        this.name = name;
        this.run = run;
        this.chosen = chosen;
        this.ignored = ignored;
    }

    /**
     * Turns to what the SQL writes into a table. Its rows hold the columns that an INSERT fills.
     *
     * @param name as in {@code "totals"} or {@code "shop.totals"}
     */
    @CheckReturnValue
    public QueryAssert sink(String name) {
        return new QueryAssert(this.name, run, read(() -> run.sink(name)), ignored);
    }

    /** Turns to one of several SELECT statements, counted from 1. */
    @CheckReturnValue
    public QueryAssert select(int number) {
        return new QueryAssert(name, run, read(() -> run.select(number)), ignored);
    }

    /**
     * Checks the exact changelog, in order. An upsert counts as an update of the row it replaces.
     */
    @CanIgnoreReturnValue
    public QueryAssert hasChangelog(Change... expected) {
        return expect(() -> output().compareChangelog(Change.steps(Arrays.asList(expected))));
    }

    /** Checks the final table, in any order. */
    @CanIgnoreReturnValue
    public QueryAssert hasRows(Row... expected) {
        return expect(() -> output().compareRows(Arrays.asList(expected)));
    }

    /** Checks a metric of the job's functions, as {@link Outcome#hasMetric} does. */
    @CanIgnoreReturnValue
    public QueryAssert hasMetric(String name, Object expected) {
        return expect(
                () -> {
                    run.metrics(focus()).expect(name, expected);
                    return Optional.empty();
                });
    }

    /** Leaves a law out of {@link #obeysLaws()}. The report gives the reason. */
    @CheckReturnValue
    public QueryAssert ignoring(QueryLaw law, String reason) {
        if (reason.isBlank()) {
            throw new IllegalArgumentException("Say why " + law + " does not have to hold.");
        }
        ignored.put(law.toString(), reason);
        return this;
    }

    /**
     * Runs the SQL again with a crash and restore after each step, on RocksDB, at parallelism 2
     * with a rescale, and in mini-batches. All runs must end with the same tables, wherever the
     * query's meaning fixes them. It covers every job whose tables have rows, and prints what it
     * has proven.
     */
    @CanIgnoreReturnValue
    public QueryReport obeysLaws() {
        StringBuilder done = new StringBuilder();
        Result result =
                check(
                        laws ->
                                done.append(
                                        QueryLaws.check(run.runners(focus()), ignored, laws.laws)));
        System.out.println(done);
        return new QueryReport(this, result, done.toString());
    }

    /**
     * Checks that no operator has keyed state or timers left. If a table's script ends with a
     * watermark, that is the moment. Otherwise event time first passes until the timers have fired.
     */
    @CanIgnoreReturnValue
    public QueryAssert leavesNoState() {
        return expect(() -> StateLeft.in(run.runners(focus()), Optional.empty()));
    }

    /** Like {@link #leavesNoState()}, for the operators that call the function of this SQL name. */
    @CanIgnoreReturnValue
    public QueryAssert leavesNoState(String function) {
        return expect(() -> StateLeft.in(run.runners(focus()), Optional.of(function)));
    }

    /**
     * Checks that Flink refuses the SQL or that one of its jobs fails, and goes on with AssertJ on
     * the failure. Its cause is what Flink or the function threw. A timeout does not count, nor a
     * mistake of the test's, such as a table that is not scripted.
     */
    @CanIgnoreReturnValue
    public AbstractThrowableAssert<?, ? extends Throwable> fails() {
        return assertThat(read(this::failure));
    }

    /** Goes on with AssertJ on the changelog: rows with their kinds and field names. */
    @CheckReturnValue
    public ListAssert<Row> changelog() {
        return assertThat(read(() -> output().changelogAsRows()));
    }

    /** Goes on with AssertJ on the final table. */
    @CheckReturnValue
    public ListAssert<Row> rows() {
        return assertThat(read(() -> output().tableAsRows()));
    }

    /** SQL that no assertion has looked at must at least run. */
    void runUnlessAsserted() {
        if (!run.isAsserted()) {
            check(result -> runToEnd());
        }
    }

    private QueryFailure failure() {
        try {
            runToEnd();
        } catch (QueryFailure failure) {
            return failure;
        }
        throw new AssertionError("The SQL ran to the end of its input, but should have failed.");
    }

    private QueryAssert expect(Supplier<Optional<Finding>> comparison) {
        check(
                result -> {
                    comparison.get().ifPresent(result::add);
                    result.countExample();
                });
        return this;
    }

    /** For a value that the test goes on with. Only a failure to get it reaches the page. */
    private <T> T read(Supplier<T> value) {
        List<T> found = new ArrayList<>();
        Result result = new Result(Result.Of.QUERY, name).filledBy(() -> found.add(value.get()));
        if (!result.passes()) {
            Asserts.require(result);
        }
        return found.get(0);
    }

    @CanIgnoreReturnValue
    private Result check(Consumer<Result> work) {
        Result result = new Result(Result.Of.QUERY, name);
        return Asserts.require(result.filledBy(() -> work.accept(result)));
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
