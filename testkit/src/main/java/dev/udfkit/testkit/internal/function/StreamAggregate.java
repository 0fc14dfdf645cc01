package dev.udfkit.testkit.internal.function;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.value.Bag;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.jspecify.annotations.Nullable;

/** A DataStream aggregate, which has a binary {@code merge} and no retraction. */
final class StreamAggregate extends Aggregate {
    private final StreamSubject subject;

    StreamAggregate(StreamSubject subject, Signature signature) {
        super(subject, signature);
        this.subject = subject;
    }

    @Override
    public boolean declares(String method) {
        return method.equals("accumulate") || method.equals("merge");
    }

    @Override
    @SuppressWarnings("unchecked") // Elements are built from the function's own type argument.
    public Aggregator open(Origin origin, Metrics metrics) {
        return new Instance(
                (AggregateFunction<@Nullable Object, Object, Object>)
                        (origin == Origin.ORIGINAL ? subject.original() : subject.copy()));
    }

    private final class Instance implements Aggregator {
        private final AggregateFunction<@Nullable Object, Object, Object> function;

        Instance(AggregateFunction<@Nullable Object, Object, Object> function) {
            this.function = function;
        }

        @Override
        public Object createAccumulator() {
            return accumulatorFrom("createAccumulator", null, function::createAccumulator);
        }

        @Override
        public Object accumulate(Object accumulator, Struct row, @Nullable Object[] arguments) {
            return accumulatorFrom("add", row, () -> function.add(arguments[0], accumulator));
        }

        @Override
        public Object merge(Object accumulator, Iterable<Object> others) {
            Object merged = accumulator;
            for (Object other : others) {
                Object left = merged;
                merged = accumulatorFrom("merge", null, () -> function.merge(left, other));
            }
            return merged;
        }

        @Override
        public Supplier<@Nullable Object> result(Object accumulator) {
            Object result =
                    FunctionFailure.during(
                            "getResult",
                            null,
                            () -> signature().result().fromJava(function.getResult(accumulator)));
            return () -> result;
        }

        @Override
        public void retract(Object accumulator, Struct row, @Nullable Object[] arguments) {
            throw new UnsupportedOperationException("DataStream has no retractions.");
        }

        @Override
        public void emitUpdate(Object accumulator, Bag emitted) {
            throw new UnsupportedOperationException("DataStream has no table aggregates.");
        }

        @Override
        public void close() {}

        private Object accumulatorFrom(String method, @Nullable Struct row, Callable<Object> call) {
            return FunctionFailure.during(
                    method,
                    row,
                    () ->
                            requireNonNull(
                                    call.call(), "it returned null, so the window loses its rows"));
        }
    }
}
