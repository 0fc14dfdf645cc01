package dev.udfkit.testkit;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.check.FunctionCheck;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.junit.Asserts;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.flink.types.Row;
import org.assertj.core.annotation.CheckReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * Checks a process table function in Flink's own operator, without a cluster. It needs no settings:
 * the columns come from the declared type or from the names that the code reads, and a key and a
 * time are added. Settings name a column or a scalar argument, where those of other functions take
 * a position.
 */
@CheckReturnValue
public final class ProcessAssert extends FunctionAssert<ProcessAssert> {
    ProcessAssert(Definition definition) {
        super(definition);
    }

    /**
     * Gives the columns of the function's only table, as in {@code "id STRING, ts TIMESTAMP(3)"}.
     */
    public ProcessAssert withColumns(String columns, String... more) {
        return withColumnsOf("", columns, more);
    }

    /** Gives the columns of the table argument with this name. */
    public ProcessAssert withColumnsOf(String table, String columns, String... more) {
        return use(
                options.with(
                        Options.COLUMNS,
                        table,
                        String.join(", ", ArrayUtils.addFirst(more, columns))));
    }

    /**
     * Names the columns of PARTITION BY. Of several tables, each takes those that it has. Without
     * any, all rows are one set.
     */
    public ProcessAssert withKey(String... columns) {
        return set(Options.KEY, List.of(columns));
    }

    /** Names the column that holds each row's event time, or one for each table. */
    public ProcessAssert withTime(String column, String... more) {
        return set(Options.TIME_COLUMNS, List.of(ArrayUtils.addFirst(more, column)));
    }

    /**
     * Makes the laws draw a column from these values alone. For a scalar argument, each is a call
     * of its own.
     */
    public ProcessAssert withValues(
            String name,
            @Nullable Object first,
            @Nullable Object second,
            @Nullable Object @Nullable ... more) {
        return draw(name, Input.of(Input.Form.VALUES, Values.of(first, second, more)));
    }

    /** Gives the laws a few real values of a column, which they vary. It may still be NULL. */
    public ProcessAssert withSamples(String name, Object first, Object... more) {
        return draw(name, Input.of(Input.Form.SAMPLES, Values.of(first, more)));
    }

    /**
     * Makes the laws take a column from a generator, which should use no other source of chance.
     */
    public ProcessAssert withGenerator(
            String name, Function<Random, ? extends @Nullable Object> generator) {
        return draw(name, Input.from(generator));
    }

    /**
     * Fixes a scalar argument, or a column. A DESCRIPTOR takes its columns as text, and NULL leaves
     * an optional argument out.
     */
    public ProcessAssert withConstant(String name, @Nullable Object value) {
        return draw(name, Input.of(Input.Form.CONSTANT, Values.of(value)));
    }

    /**
     * Makes the laws keep a column within these ends, both included. A scalar argument gets the two
     * ends.
     */
    public ProcessAssert withRange(String name, Object least, Object most) {
        return draw(name, Input.of(Input.Form.RANGE, List.of(least, most)));
    }

    /** Tells the laws that these columns are never NULL, and hold no NULL. */
    public ProcessAssert withoutNulls(String column, String... more) {
        for (String each : ArrayUtils.addFirst(more, column)) {
            options = options.with(Options.NAMED_NEVER_NULL, each, true);
        }
        return this;
    }

    /**
     * Adds {@link Law#REFERENCE}: for each key, the function must emit what this one computes from
     * the key's rows in time order. It returns the function's own columns, in any order of rows.
     * With several tables, each row names its own in the field {@code table}.
     */
    public ProcessAssert withReference(Function<List<Row>, ? extends Collection<?>> reference) {
        return set(
                Options.REFERENCE,
                rows -> reference.apply(rows.stream().map(row -> (Row) row[0]).collect(toList())));
    }

    /**
     * Starts an example with rows, watermarks, crashes and time that elapses. The remaining timers
     * then fire. It ends with the rows of the final table in any order, each with the function's
     * own columns or as the query gives it.
     */
    public ExpectedRows given(Change... changes) {
        return given(Arrays.asList(changes));
    }

    /** See {@link #given(Change...)}. */
    public ExpectedRows given(List<Change> changes) {
        return new ExpectedRows(
                expectation ->
                        Asserts.require(
                                FunctionCheck.timeline(
                                        definition, options, Change.steps(changes), expectation)));
    }

    /**
     * Checks that this version can go on from the state and the timers of the version that recorded
     * the file. See {@link AggregatingAssert#canRestore}.
     */
    public void canRestore(Path stateFile) {
        Asserts.require(FunctionCheck.upgrade(definition, options, stateFile));
    }

    private ProcessAssert draw(String name, Input input) {
        return use(options.with(Options.NAMED_INPUTS, name, input));
    }
}
