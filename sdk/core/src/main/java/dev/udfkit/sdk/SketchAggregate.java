package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.BaseClass;
import dev.udfkit.sdk.internal.HookHints;
import dev.udfkit.sdk.internal.Inferences;
import org.apache.flink.api.java.typeutils.runtime.CopyableValueSerializer;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose state is an object with a stored form of its own, such as a sketch or a
 * bitmap. It can merge, and cannot retract.
 *
 * <p>Write Flink's own {@code accumulate}, with a {@link SketchAccumulator} and any arguments, and
 * update {@link #sketch} in it. On the heap the sketch stays an object from row to row, and is
 * encoded only for checkpoints and shuffles. Kryo never sees it.
 *
 * @param <S> the sketch
 * @param <OUT> the result
 */
@BaseClass
public abstract class SketchAggregate<S, OUT> extends AggregateFunction<OUT, SketchAccumulator>
        implements Mergeable<SketchAccumulator> {
    protected SketchAggregate() {
        HookHints.refuse(getClass());
    }

    /** Returns a sketch of no rows. */
    protected abstract S newSketch();

    /** Encodes a sketch without changing it. The thread of a checkpoint may call this. */
    protected abstract byte[] toBytes(S sketch);

    /** Decodes what {@link #toBytes} gave, in this version of the function or an earlier one. */
    protected abstract S fromBytes(byte[] bytes);

    /**
     * Returns a sketch of the rows of both, which may be the first. Flink may use {@code other}
     * again, so neither change it nor keep a mutable part of it.
     */
    protected abstract S union(S sketch, S other);

    /** Returns the result, or null for NULL. Must not change the sketch. */
    protected abstract @Nullable OUT compute(S sketch);

    /** The group's sketch, to be updated with a row. */
    protected final S sketch(SketchAccumulator accumulator) {
        return accumulator.open(this);
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return Inferences.withAccumulator(
                super.getTypeInference(types),
                DataTypes.RAW(
                        SketchAccumulator.class,
                        new CopyableValueSerializer<>(SketchAccumulator.class)));
    }

    @Override
    public final SketchAccumulator createAccumulator() {
        return new SketchAccumulator();
    }

    @Override
    public final void combine(SketchAccumulator accumulator, SketchAccumulator other) {
        accumulator.hold(this, union(sketch(accumulator), sketch(other)));
    }

    @Override
    public final @Nullable OUT getValue(SketchAccumulator accumulator) {
        return compute(sketch(accumulator));
    }
}
