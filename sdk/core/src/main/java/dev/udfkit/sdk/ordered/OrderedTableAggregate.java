package dev.udfkit.sdk.ordered;

import dev.udfkit.sdk.Mergeable;
import dev.udfkit.sdk.Retractable;
import dev.udfkit.sdk.UnaryTableAggregate;
import dev.udfkit.sdk.internal.BaseClass;
import dev.udfkit.sdk.internal.Retention;
import dev.udfkit.sdk.internal.TimeArguments;
import dev.udfkit.sdk.internal.keys.Keys;
import dev.udfkit.sdk.internal.tree.Group;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * A table aggregate over a group's values in order. NULLs are skipped.
 *
 * @param <IN> the argument
 * @param <OUT> a row of the result
 */
@BaseClass
public abstract class OrderedTableAggregate<IN, OUT>
        extends UnaryTableAggregate<IN, OrderedAccumulator, OUT>
        implements Retractable<IN, OrderedAccumulator>, Mergeable<OrderedAccumulator> {
    private transient @Nullable Retention retention;

    protected OrderedTableAggregate() {
        Keys.checkArguments(OrderedTableAggregate.class, getClass(), 1);
    }

    /**
     * Returns the rows of the result for one or more values. May be called again for the same
     * values.
     */
    protected abstract Stream<OUT> compute(OrderedValues<IN> values);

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
    protected final void emit(OrderedAccumulator accumulator, Collector<OUT> out) {
        List<OUT> rows =
                group(accumulator)
                        .read(
                                this,
                                Keys::<IN>value,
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
