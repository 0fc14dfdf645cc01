package dev.udfkit.sdk.ordered;

import dev.udfkit.sdk.BinaryAggregate;
import dev.udfkit.sdk.BinaryRetractable;
import dev.udfkit.sdk.Mergeable;
import dev.udfkit.sdk.internal.BaseClass;
import dev.udfkit.sdk.internal.Retention;
import dev.udfkit.sdk.internal.TimeArguments;
import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.internal.tree.Group;
import java.util.Map;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.types.inference.TypeInference;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over rows that are ordered by the first argument and carry the second. Rows with
 * equal keys are ordered by what they carry, so every plan breaks a tie alike.
 *
 * <p>A row with a NULL key is skipped. So is one that carries NULL, unless the function implements
 * {@link dev.udfkit.sdk.ReceivesNulls}; then NULL sorts first.
 *
 * @param <K> the argument to order by
 * @param <V> the argument to carry
 * @param <OUT> the result
 */
@BaseClass
public abstract class BinaryOrderedAggregate<K, V, OUT>
        extends BinaryAggregate<K, V, OrderedAccumulator, OUT>
        implements BinaryRetractable<K, V, OrderedAccumulator>, Mergeable<OrderedAccumulator> {
    private transient @Nullable Retention retention;

    protected BinaryOrderedAggregate() {
        Keys.checkArguments(BinaryOrderedAggregate.class, getClass(), 2);
    }

    /**
     * Returns the result for one or more values, or null for NULL. May be called again for the same
     * values.
     */
    protected abstract @Nullable OUT compute(OrderedValues<Map.Entry<K, V>> values);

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
    public final void add(OrderedAccumulator accumulator, K key, V carried) {
        if (key != null) {
            group(accumulator).add(Keys.of(key, carried));
        }
    }

    @Override
    public final void remove(OrderedAccumulator accumulator, K key, V carried) {
        if (key != null) {
            group(accumulator).remove(Keys.of(key, carried));
        }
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
                        Keys::<K, V>pair,
                        BinaryOrderedAggregate::compute,
                        BinaryOrderedAggregate::emptyResult);
    }

    private Group group(OrderedAccumulator accumulator) {
        if (retention == null) {
            retention = new Retention();
        }
        return accumulator.group(retention);
    }
}
