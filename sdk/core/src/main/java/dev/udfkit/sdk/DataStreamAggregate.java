package dev.udfkit.sdk;

import dev.udfkit.sdk.internal.Failures;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.table.api.dataview.DataView;
import org.apache.flink.table.functions.ImperativeAggregateFunction;
import org.apache.flink.table.functions.UserDefinedFunction;

/**
 * A mergeable SQL aggregate in the role of DataStream's {@link AggregateFunction}.
 *
 * <pre>{@code
 * var average = DataStreamAggregate.of(new WeightedAvg(), Sale::price, Sale::quantity);
 * windows.aggregate(average, average.accumulatorType(), average.resultType());
 * }</pre>
 *
 * <p>A NULL result arrives as null, which most of DataStream's serializers cannot carry. If a
 * window can have one, handle it in a {@code ProcessWindowFunction}.
 *
 * @param <T> a record of the stream
 * @param <ACC> the accumulator
 * @param <OUT> the result
 */
public final class DataStreamAggregate<T, ACC, OUT> implements AggregateFunction<T, ACC, OUT> {
    private static final long serialVersionUID = 1L;

    private interface Adder<T, ACC> extends Serializable {
        void add(ACC accumulator, T record) throws Exception;
    }

    /**
     * Passes a record's arguments to a function's {@code accumulate}.
     *
     * @param <F> the function
     * @param <ACC> the accumulator
     * @param <T> a record of the stream
     */
    @FunctionalInterface
    public interface Call<F, ACC, T> extends Serializable {
        /** Adds the record, by one call of the function. */
        void accumulate(F function, ACC accumulator, T record) throws Exception;
    }

    private final org.apache.flink.table.functions.AggregateFunction<OUT, ACC> function;
    private final Mergeable<ACC> merger;
    private final Adder<T, ACC> adder;

    private DataStreamAggregate(
            org.apache.flink.table.functions.AggregateFunction<OUT, ACC> function,
            Mergeable<ACC> merger,
            Adder<T, ACC> adder) {
        refuseLifecycle(function);
        refuseDataViews(function);
        this.function = function;
        this.merger = merger;
        this.adder = adder;
    }

    /**
     * Adapts a function of one argument, which {@code argument} takes from each record.
     *
     * @throws IllegalArgumentException if the function needs {@code open}, {@code close} or a data
     *     view
     */
    public static <T, IN, ACC, OUT, F extends UnaryAggregate<IN, ACC, OUT> & Mergeable<ACC>>
            DataStreamAggregate<T, ACC, OUT> of(F function, MapFunction<T, IN> argument) {
        return new DataStreamAggregate<>(
                function,
                function,
                (accumulator, record) -> function.accumulate(accumulator, argument.map(record)));
    }

    /**
     * Adapts a function of two arguments, which {@code first} and {@code second} take from each
     * record.
     *
     * @throws IllegalArgumentException if the function needs {@code open}, {@code close} or a data
     *     view
     */
    public static <T, A, B, ACC, OUT, F extends BinaryAggregate<A, B, ACC, OUT> & Mergeable<ACC>>
            DataStreamAggregate<T, ACC, OUT> of(
                    F function, MapFunction<T, A> first, MapFunction<T, B> second) {
        return new DataStreamAggregate<>(
                function,
                function,
                (accumulator, record) ->
                        function.accumulate(accumulator, first.map(record), second.map(record)));
    }

    /**
     * Adapts a function that declares its own {@code accumulate}, as one made of tallies does.
     *
     * @throws IllegalArgumentException if the function needs {@code open}, {@code close} or a data
     *     view
     */
    public static <
                    T,
                    ACC,
                    OUT,
                    F extends
                            org.apache.flink.table.functions.AggregateFunction<OUT, ACC>
                                    & Mergeable<ACC>>
            DataStreamAggregate<T, ACC, OUT> calling(F function, Call<F, ACC, T> call) {
        return new DataStreamAggregate<>(
                function,
                function,
                (accumulator, record) -> call.accumulate(function, accumulator, record));
    }

    /** The second argument of {@code WindowedStream.aggregate}. */
    public TypeInformation<ACC> accumulatorType() {
        return typeArgument(1);
    }

    /** The third argument of {@code WindowedStream.aggregate}. */
    public TypeInformation<OUT> resultType() {
        return typeArgument(0);
    }

    @Override
    public ACC createAccumulator() {
        return function.createAccumulator();
    }

    @Override
    public ACC add(T record, ACC accumulator) {
        try {
            adder.add(accumulator, record);
        } catch (Exception e) {
            throw Failures.unchecked(function, e);
        }
        return accumulator;
    }

    @Override
    public ACC merge(ACC accumulator, ACC other) {
        try {
            merger.combine(accumulator, other);
        } catch (Exception e) {
            throw Failures.unchecked(function, e);
        }
        return accumulator;
    }

    @Override
    @SuppressWarnings("NullAway") // SQL's NULL is passed on, as the class comment says.
    public OUT getResult(ACC accumulator) {
        return function.getValue(accumulator);
    }

    private <X> TypeInformation<X> typeArgument(int position) {
        return TypeExtractor.createTypeInfo(
                ImperativeAggregateFunction.class, function.getClass(), position, null, null);
    }

    private static void refuseLifecycle(UserDefinedFunction function) {
        for (Method method : UserDefinedFunction.class.getMethods()) {
            boolean lifecycle = method.getName().equals("open") || method.getName().equals("close");
            if (lifecycle && overrides(function, method)) {
                throw new IllegalArgumentException(
                        String.format(
                                "%s overrides %s, which DataStream never calls on an aggregate."
                                        + " Pass its settings to a constructor instead, or run it in SQL."
                                        + " See docs/base-classes.md#datastream-windows in udfkit.",
                                function, method.getName()));
            }
        }
    }

    private static boolean overrides(Object function, Method method) {
        try {
            return !function.getClass()
                    .getMethod(method.getName(), method.getParameterTypes())
                    .equals(method);
        } catch (NoSuchMethodException e) {
            throw new AssertionError("Every function inherits " + method, e);
        }
    }

    private static void refuseDataViews(ImperativeAggregateFunction<?, ?> function) {
        Class<?> accumulator = function.createAccumulator().getClass();
        for (Field field : TypeExtractor.getAllDeclaredFields(accumulator, true)) {
            if (DataView.class.isAssignableFrom(field.getType())) {
                throw new IllegalArgumentException(
                        String.format(
                                "The accumulator of %s has the data view '%s', which DataStream cannot keep in state."
                                        + " Use a plain List or Map if it stays small, or run the function in SQL."
                                        + " See docs/base-classes.md#datastream-windows in udfkit.",
                                function, field.getName()));
            }
        }
    }
}
