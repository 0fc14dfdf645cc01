package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.Mergeable;
import dev.udfkit.sdk.internal.BaseClass;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.TableAggregateFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * A table aggregate made of tallies. It is written as a {@link TallyAggregate} is, with {@link
 * #compute} in the place of {@code getValue}.
 *
 * @param <OUT> a row of the result
 */
@BaseClass
public abstract class TallyTableAggregate<OUT> extends TableAggregateFunction<OUT, TallyAccumulator>
        implements Mergeable<TallyAccumulator> {
    private static final long serialVersionUID = 1L;

    private final Tallying tallying = new Tallying(getClass());

    /**
     * Returns the rows of the result. This is the only place where tallies can be read. Flink also
     * asks when there are no rows, and may ask again for the same rows.
     */
    protected abstract Stream<OUT> compute(Tallies group);

    /** Called by Flink. */
    public final void emitValue(TallyAccumulator accumulator, Collector<OUT> out) {
        List<OUT> rows =
                tallying.read(
                        this,
                        accumulator,
                        (function, group) -> function.compute(group).collect(Collectors.toList()));
        Objects.requireNonNull(rows).forEach(out::collect);
    }

    /** Makes tallies, which the subclass keeps in final fields. */
    protected final Declarations declare() {
        return tallying.declarations;
    }

    /** The type of the accumulator, for a subclass that writes its own type inference. */
    protected final DataType accumulatorType(DataTypeFactory types) {
        return tallying.accumulatorType(this, types);
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return tallying.inference(this, super.getTypeInference(types), types);
    }

    @Override
    public final TallyAccumulator createAccumulator() {
        return tallying.layout().newAccumulator();
    }

    /** Called by Flink. Repeats the call that added the row, with every tally subtracting. */
    public final void retract(
            TallyAccumulator accumulator, @Nullable Object @Nullable ... arguments) {
        tallying.retract(this, accumulator, arguments);
    }

    @Override
    public final void combine(TallyAccumulator accumulator, TallyAccumulator other) {
        tallying.layout().merge(accumulator, other);
    }
}
