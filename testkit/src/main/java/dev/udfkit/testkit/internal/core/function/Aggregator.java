package dev.udfkit.testkit.internal.core.function;

import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.function.Supplier;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** One open instance of an aggregate. */
public abstract class Aggregator extends Instance {
    Aggregator(Aggregate aggregate, Origin origin, LocalContext context) {
        super(aggregate, aggregate.instance(origin), context);
    }

    public abstract Object createAccumulator();

    /** Returns the accumulator to go on with, which a DataStream aggregate may replace. */
    @CanIgnoreReturnValue
    public abstract Object accumulate(Object accumulator, Struct row, @Nullable Object[] arguments);

    /** Returns the accumulator to go on with. */
    @CanIgnoreReturnValue
    public abstract Object merge(Object accumulator, Iterable<Object> others);

    /** The result as Flink holds it: a plain value, or a {@link Bag} for a table aggregate. */
    public abstract Supplier<@Nullable Object> result(Object accumulator);

    public void retract(Object accumulator, Struct row, @Nullable Object[] arguments) {
        throw new UnsupportedOperationException("Only SQL has retractions.");
    }

    /** Applies the changes of {@code emitUpdateWithRetract} to the rows emitted so far. */
    public void emitUpdate(Object accumulator, Bag emitted) {
        throw new UnsupportedOperationException("Only SQL has table aggregates.");
    }
}
