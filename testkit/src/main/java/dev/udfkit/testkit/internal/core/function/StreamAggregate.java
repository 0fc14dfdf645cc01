package dev.udfkit.testkit.internal.core.function;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.jspecify.annotations.Nullable;

/** A DataStream aggregate, which has a binary {@code merge} and no retraction. */
final class StreamAggregate extends Aggregate {
    StreamAggregate(StreamSubject subject, Signature signature) {
        super(subject, signature, subject.name());
    }

    @Override
    public Optional<String> whyNo(String method) {
        return method.equals("retract")
                ? Optional.of("DataStream has no retractions")
                : Optional.empty();
    }

    @Override
    public String addMethod() {
        return "add";
    }

    @Override
    public String valueMethod() {
        return "getResult";
    }

    @Override
    public Aggregator open(Origin origin, LocalContext context) {
        return new Open(origin, context);
    }

    private final class Open extends Aggregator {
        private final AggregateFunction<@Nullable Object, Object, Object> aggregate;

        @SuppressWarnings("unchecked") // Elements are built from the function's own type argument.
        Open(Origin origin, LocalContext context) {
            super(StreamAggregate.this, origin, context);
            aggregate = (AggregateFunction<@Nullable Object, Object, Object>) function;
        }

        @Override
        public Object createAccumulator() {
            return accumulatorFrom("createAccumulator", null, aggregate::createAccumulator);
        }

        @Override
        public Object accumulate(Object accumulator, Struct row, @Nullable Object[] arguments) {
            return accumulatorFrom("add", row, () -> aggregate.add(arguments[0], accumulator));
        }

        @Override
        public Object merge(Object accumulator, Iterable<Object> others) {
            Object merged = accumulator;
            for (Object other : others) {
                Object left = merged;
                merged = accumulatorFrom("merge", null, () -> aggregate.merge(left, other));
            }
            return merged;
        }

        @Override
        public Supplier<@Nullable Object> result(Object accumulator) {
            Object result =
                    watchdog.call(
                            "getResult",
                            null,
                            () -> signature().result().fromJava(aggregate.getResult(accumulator)));
            return () -> result;
        }

        private Object accumulatorFrom(String method, @Nullable Struct row, Supplier<Object> call) {
            return watchdog.call(
                    method,
                    row,
                    () ->
                            requireNonNull(
                                    call.get(), "it returned null, so the window loses its rows"));
        }
    }
}
