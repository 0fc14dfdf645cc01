package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.scenario.ScriptStep;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.AsyncLookupFunction;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.AsyncTableFunction;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.assertj.core.annotation.CheckReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * The entry to the testkit. One static import gives all of it:
 *
 * <pre>{@code
 * assertThatAggregate(WeightedAvg.class)
 *     .given(insert(10L, 1), insert(20L, 2), insert(30L, 3), delete(20L, 2))
 *     .returns(25L);
 *
 * assertThatAggregate(WeightedAvg.class).obeysLaws();
 * assertThatAggregate(WeightedAvg.class).onCluster().obeysLaws();
 * }</pre>
 *
 * <p>Any Flink function will do, given as a class, or as a supplier if it takes constructor
 * arguments. It first has to pass Flink's own validation and type inference. A failed check is an
 * {@link AssertionError}.
 *
 * <p>Values are read by the SQL type that they stand for: {@code 10} serves for a BIGINT, {@code
 * 1.5} for a DECIMAL, {@code "2024-01-31"} for a DATE, an array or a list for an ARRAY, and {@link
 * #row} for a ROW or a POJO. A value that would lose anything is refused.
 */
@CheckReturnValue
public final class UdfAssertions {
    private UdfAssertions() {}

    /** Starts a check of an aggregate function. */
    public static <F extends AggregateFunction<?, ?>> AggregateAssert assertThatAggregate(
            Class<F> function) {
        return new AggregateAssert(Definition.of(FunctionKind.AGGREGATE, function));
    }

    /** Starts a check of an aggregate function. The supplier should make a new one each time. */
    public static AggregateAssert assertThatAggregate(
            Supplier<? extends AggregateFunction<?, ?>> function) {
        return new AggregateAssert(Definition.of(FunctionKind.AGGREGATE, function));
    }

    /** Starts a check of a table aggregate function. */
    public static <F extends TableAggregateFunction<?, ?>>
            TableAggregateAssert assertThatTableAggregate(Class<F> function) {
        return new TableAggregateAssert(Definition.of(FunctionKind.TABLE_AGGREGATE, function));
    }

    /**
     * Starts a check of a table aggregate function. The supplier should make a new one each time.
     */
    public static TableAggregateAssert assertThatTableAggregate(
            Supplier<? extends TableAggregateFunction<?, ?>> function) {
        return new TableAggregateAssert(Definition.of(FunctionKind.TABLE_AGGREGATE, function));
    }

    /** Starts a check of an aggregate of the DataStream API. Its one argument is the element. */
    public static <F extends org.apache.flink.api.common.functions.AggregateFunction<?, ?, ?>>
            AggregateAssert assertThatStreamAggregate(Class<F> function) {
        return new AggregateAssert(Definition.of(FunctionKind.STREAM_AGGREGATE, function));
    }

    /** Starts a check of an aggregate of the DataStream API. Its one argument is the element. */
    public static AggregateAssert assertThatStreamAggregate(
            Supplier<? extends org.apache.flink.api.common.functions.AggregateFunction<?, ?, ?>>
                    function) {
        return new AggregateAssert(Definition.of(FunctionKind.STREAM_AGGREGATE, function));
    }

    /** Starts a check of a {@link ScalarFunction} or an {@link AsyncScalarFunction}. */
    public static ScalarAssert assertThatScalar(Class<? extends UserDefinedFunction> function) {
        return new ScalarAssert(Definition.of(FunctionKind.SCALAR, function));
    }

    /** Starts a check of a {@link ScalarFunction} or an {@link AsyncScalarFunction}. */
    public static ScalarAssert assertThatScalar(Supplier<? extends UserDefinedFunction> function) {
        return new ScalarAssert(Definition.of(FunctionKind.SCALAR, function));
    }

    /** Starts a check of a {@link TableFunction} or an {@link AsyncTableFunction}. */
    public static TableAssert assertThatTable(Class<? extends UserDefinedFunction> function) {
        return new TableAssert(Definition.of(FunctionKind.TABLE, function));
    }

    /** Starts a check of a {@link TableFunction} or an {@link AsyncTableFunction}. */
    public static TableAssert assertThatTable(Supplier<? extends UserDefinedFunction> function) {
        return new TableAssert(Definition.of(FunctionKind.TABLE, function));
    }

    /** Starts a check of a {@link LookupFunction} or an {@link AsyncLookupFunction}. */
    public static LookupAssert assertThatLookup(Class<? extends UserDefinedFunction> function) {
        return new LookupAssert(Definition.of(FunctionKind.TABLE, function));
    }

    /** Starts a check of a {@link LookupFunction} or an {@link AsyncLookupFunction}. */
    public static LookupAssert assertThatLookup(Supplier<? extends UserDefinedFunction> function) {
        return new LookupAssert(Definition.of(FunctionKind.TABLE, function));
    }

    /** Starts a check of a process table function, which needs Flink 2.2 or later. */
    public static ProcessAssert assertThatProcess(Class<? extends UserDefinedFunction> function) {
        return new ProcessAssert(Definition.of(FunctionKind.PROCESS_TABLE, function));
    }

    /** Starts a check of a process table function. The supplier should make a new one each time. */
    public static ProcessAssert assertThatProcess(
            Supplier<? extends UserDefinedFunction> function) {
        return new ProcessAssert(Definition.of(FunctionKind.PROCESS_TABLE, function));
    }

    /**
     * Finds every function in a package and below it, to check them all from a
     * {@code @TestFactory}.
     */
    public static FunctionSuite allFunctionsIn(String packageName) {
        return new FunctionSuite(packageName);
    }

    /** A new row for a function without arguments. */
    public static Change insert() {
        return Change.of(RowKind.INSERT, List.of());
    }

    /** A new row of one value, which may be null or an array. */
    public static Change insert(@Nullable Object value) {
        return Change.of(RowKind.INSERT, Values.of(value));
    }

    /** A new row of several values. */
    public static Change insert(
            @Nullable Object first, @Nullable Object second, @Nullable Object @Nullable ... more) {
        return Change.of(RowKind.INSERT, Values.of(first, second, more));
    }

    /** Takes back an earlier row of a function without arguments. */
    public static Change delete() {
        return Change.of(RowKind.DELETE, List.of());
    }

    /** Takes back an earlier row of one value. */
    public static Change delete(@Nullable Object value) {
        return Change.of(RowKind.DELETE, Values.of(value));
    }

    /** Takes back an earlier row of several values. */
    public static Change delete(
            @Nullable Object first, @Nullable Object second, @Nullable Object @Nullable ... more) {
        return Change.of(RowKind.DELETE, Values.of(first, second, more));
    }

    /** Replaces an earlier row, as in {@code update(20).to(40)}. */
    public static Change.Update update(@Nullable Object value) {
        return new Change.Update(Values.of(value));
    }

    /** Replaces an earlier row, as in {@code update(20, 2).to(40, 2)}. */
    public static Change.Update update(
            @Nullable Object first, @Nullable Object second, @Nullable Object @Nullable ... more) {
        return new Change.Update(Values.of(first, second, more));
    }

    /**
     * Advances event time in a table of {@link Sql} or the example of a process table function.
     * Rows after it that lie before it are late.
     *
     * @param time an {@link Instant}, a {@link LocalDateTime}, or text such as {@code "2024-01-31
     *     12:00:00"}
     */
    public static Change watermark(Object time) {
        return new Change(ScriptStep.watermark(time));
    }

    /**
     * Takes a checkpoint in a table of {@link Sql} or the example of a process table function,
     * fails the job, and restores the checkpoint.
     */
    public static Change crash() {
        return new Change(ScriptStep.crash());
    }

    /**
     * Advances the clock of the state's TTL in a table of {@link Sql} or the example of a process
     * table function, without sleeping. Each table counts its time from the start of the job, and
     * the steps at an earlier time are played first.
     */
    public static Change elapse(Duration time) {
        return new Change(ScriptStep.elapse(time));
    }

    /** A row of one field, which may be null or an array. */
    public static Row row(@Nullable Object value) {
        return Row.of(Values.of(value).toArray());
    }

    /** A value for a ROW, a tuple or a POJO, with the fields in the order of the SQL type. */
    public static Row row(
            @Nullable Object first, @Nullable Object second, @Nullable Object @Nullable ... more) {
        return Row.of(Values.of(first, second, more).toArray());
    }
}
