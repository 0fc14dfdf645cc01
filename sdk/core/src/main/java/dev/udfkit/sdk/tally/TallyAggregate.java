package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.Mergeable;
import dev.udfkit.sdk.internal.BaseClass;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.TypeInference;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate made of tallies, which inherits its accumulator, {@code retract} and {@code merge}.
 *
 * <pre>{@code
 * public class Mean extends TallyAggregate<Double> {
 *     private final DoubleSum total = declare().doubleSum("total");
 *     private final Count rows = declare().count("rows");
 *
 *     public void accumulate(Tallies group, Double value) {
 *         if (value != null) {
 *             total.add(group, value);
 *             rows.add(group);
 *         }
 *     }
 *
 *     protected Double getValue(Tallies group) {
 *         return total.dividedBy(group, rows.get(group));
 *     }
 * }
 * }</pre>
 *
 * <p>{@code accumulate} is Flink's own, with any arguments and hints, and it receives NULLs. It
 * runs again to retract a row, so what it adds must depend on its arguments alone. Its overloads
 * must differ in their number of arguments.
 *
 * @param <OUT> the result
 */
@BaseClass
public abstract class TallyAggregate<OUT> extends AggregateFunction<OUT, TallyAccumulator>
        implements Mergeable<TallyAccumulator> {
    private static final long serialVersionUID = 1L;

    private final Tallying tallying = new Tallying(getClass());

    /**
     * Returns the result, or null for NULL. This is the only place where tallies can be read. Flink
     * also asks when there are no rows, and may ask again for the same rows.
     */
    protected abstract @Nullable OUT getValue(Tallies group);

    /** Called by Flink. */
    @Override
    @SuppressWarnings("NullAway") // Flink takes null for NULL.
    public final @Nullable OUT getValue(TallyAccumulator accumulator) {
        return tallying.read(this, accumulator, (function, group) -> function.getValue(group));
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
