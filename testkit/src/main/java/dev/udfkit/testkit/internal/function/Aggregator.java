package dev.udfkit.testkit.internal.function;

import dev.udfkit.testkit.internal.value.Bag;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One open instance of an aggregate. Its methods throw {@link FunctionFailure}. */
public interface Aggregator extends AutoCloseable {
    Object createAccumulator();

    /** Returns the accumulator to go on with, which a DataStream aggregate may replace. */
    Object accumulate(Object accumulator, Struct row, @Nullable Object[] arguments);

    void retract(Object accumulator, Struct row, @Nullable Object[] arguments);

    /** Returns the accumulator to go on with. */
    Object merge(Object accumulator, Iterable<Object> others);

    /** The result as Flink holds it: a plain value, or a {@link Bag} for a table aggregate. */
    Supplier<@Nullable Object> result(Object accumulator);

    /** Applies the changes of {@code emitUpdateWithRetract} to the rows emitted so far. */
    void emitUpdate(Object accumulator, Bag emitted);

    @Override
    void close();
}
