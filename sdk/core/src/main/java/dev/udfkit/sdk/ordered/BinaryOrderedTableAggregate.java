package dev.udfkit.sdk.ordered;

import dev.udfkit.sdk.BinaryRetractable;
import dev.udfkit.sdk.BinaryTableAggregate;
import dev.udfkit.sdk.Mergeable;
import dev.udfkit.sdk.internal.BaseClass;
import dev.udfkit.sdk.internal.Retention;
import dev.udfkit.sdk.internal.TimeArguments;
import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.internal.tree.Group;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * A table aggregate over rows that are ordered by the first argument and carry the second, with the
 * ties and NULLs of {@link BinaryOrderedAggregate}.
 *
 * @param <K> the argument to order by
 * @param <V> the argument to carry
 * @param <OUT> a row of the result
 */
@BaseClass
public abstract class BinaryOrderedTableAggregate<K, V, OUT>
        extends BinaryTableAggregate<K, V, OrderedAccumulator, OUT>
        implements BinaryRetractable<K, V, OrderedAccumulator>, Mergeable<OrderedAccumulator> {
    private transient @Nullable Retention retention;

    protected BinaryOrderedTableAggregate() {
        Keys.checkArguments(BinaryOrderedTableAggregate.class, getClass(), 2);
    }

    /**
     * Returns the rows of the result for one or more values. May be called again for the same
     * values.
     */
    protected abstract Stream<OUT> compute(OrderedValues<Map.Entry<K, V>> values);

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
    protected final void emit(OrderedAccumulator accumulator, Collector<OUT> out) {
        List<OUT> rows =
                group(accumulator)
                        .read(
                                this,
                                Keys::<K, V>pair,
                                (function, values) ->
                                        function.compute(values).collect(Collectors.toList()),
                                function -> null);
        if (rows != null) {
            rows.forEach(out::collect);
        }
    }

    private Group group(OrderedAccumulator accumulator) {
        if (retention == null) {
            retention = new Retention();
        }
        return accumulator.group(retention);
    }
}
