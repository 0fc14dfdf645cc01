package dev.udfkit.sdk.ordered;

import dev.udfkit.sdk.Mergeable;
import dev.udfkit.sdk.Retractable;
import dev.udfkit.sdk.UnaryAggregate;
import dev.udfkit.sdk.internal.BaseClass;
import dev.udfkit.sdk.internal.Retention;
import dev.udfkit.sdk.internal.TimeArguments;
import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.internal.tree.Group;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.types.inference.TypeInference;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over a group's values in order. NULLs are skipped.
 *
 * @param <IN> the argument
 * @param <OUT> the result
 */
@BaseClass
public abstract class OrderedAggregate<IN, OUT> extends UnaryAggregate<IN, OrderedAccumulator, OUT>
        implements Retractable<IN, OrderedAccumulator>, Mergeable<OrderedAccumulator> {
    private transient @Nullable Retention retention;

    protected OrderedAggregate() {
        Keys.checkArguments(OrderedAggregate.class, getClass(), 1);
    }

    /**
     * Returns the result for one or more values, or null for NULL. May be called again for the same
     * values.
     */
    protected abstract @Nullable OUT compute(OrderedValues<IN> values);

    /** Returns the result for no values, which is NULL unless overridden. */
    protected @Nullable OUT emptyResult() {
        return null;
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TimeArguments.plannable(super.getTypeInference(types));
    }

    @Override
    public final OrderedAccumulator createAccumulator() {
        return OrderedAccumulator.empty();
    }

    @Override
    public final void add(OrderedAccumulator accumulator, IN value) {
        group(accumulator).add(Keys.of(value));
    }

    @Override
    public final void remove(OrderedAccumulator accumulator, IN value) {
        group(accumulator).remove(Keys.of(value));
    }

    @Override
    public final void combine(OrderedAccumulator accumulator, OrderedAccumulator other) {
        group(accumulator).merge(group(other));
    }

    @Override
    public final @Nullable OUT getValue(OrderedAccumulator accumulator) {
        return group(accumulator)
                .read(
                        this,
                        Keys::<IN>value,
                        OrderedAggregate::compute,
                        OrderedAggregate::emptyResult);
    }

    private Group group(OrderedAccumulator accumulator) {
        if (retention == null) {
            retention = new Retention();
        }
        return accumulator.group(retention);
    }
}
