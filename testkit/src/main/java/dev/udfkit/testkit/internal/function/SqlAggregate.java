package dev.udfkit.testkit.internal.function;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.value.Bag;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.ImperativeAggregateFunction;
import org.apache.flink.table.functions.TableAggregateFunction.RetractableCollector;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** An aggregate or table aggregate whose methods have been matched as Flink matches them. */
final class SqlAggregate extends Aggregate {
    private final SqlSubject subject;
    private final Map<String, Invoker> methods = new HashMap<>();

    SqlAggregate(SqlSubject subject, Signature signature) {
        super(subject, signature);
        this.subject = subject;
        UserDefinedFunction instance = subject.instance(signature, Origin.COPY);
        match(instance, "accumulate", signature.argumentClasses());
        match(instance, "retract", signature.argumentClasses());
        match(instance, "merge", List.of(Iterable.class));
        if (isTable()) {
            match(instance, "emitValue", List.of(Collector.class));
            match(instance, "emitUpdateWithRetract", List.of(RetractableCollector.class));
        }
    }

    private void match(UserDefinedFunction instance, String name, List<Class<?>> afterAccumulator) {
        if (Invoker.exists(instance.getClass(), name)) {
            List<Class<?>> parameters = new ArrayList<>(afterAccumulator);
            parameters.add(0, signature().accumulator().getConversionClass());
            methods.put(name, subject.method(instance, name, parameters, void.class));
        }
    }

    @Override
    public boolean declares(String method) {
        return methods.containsKey(method);
    }

    @Override
    @SuppressWarnings("unchecked") // Accumulators come only from the function itself.
    public Aggregator open(Origin origin, Metrics metrics) {
        UserDefinedFunction function = subject.instance(signature(), origin);
        LocalContext.open(function, subject, metrics);
        return new Instance((ImperativeAggregateFunction<Object, Object>) function);
    }

    private final class Instance implements Aggregator {
        private final ImperativeAggregateFunction<Object, Object> function;

        Instance(ImperativeAggregateFunction<Object, Object> function) {
            this.function = function;
        }

        @Override
        public Object createAccumulator() {
            return FunctionFailure.during(
                    "createAccumulator",
                    null,
                    () ->
                            requireNonNull(
                                    function.createAccumulator(),
                                    "the accumulator is null, which crashes the job"));
        }

        @Override
        public Object accumulate(Object accumulator, Struct row, @Nullable Object[] arguments) {
            call("accumulate", row, accumulator, arguments);
            return accumulator;
        }

        @Override
        public void retract(Object accumulator, Struct row, @Nullable Object[] arguments) {
            call("retract", row, accumulator, arguments);
        }

        @Override
        public Object merge(Object accumulator, Iterable<Object> others) {
            call("merge", null, accumulator, others);
            return accumulator;
        }

        @Override
        public Supplier<@Nullable Object> result(Object accumulator) {
            if (isTable()) {
                Bag rows = new Bag();
                call("emitValue", null, accumulator, new Output(rows));
                return () -> rows;
            }
            Supplier<@Nullable Object> held =
                    FunctionFailure.during(
                            "getValue",
                            null,
                            () ->
                                    signature()
                                            .result()
                                            .hold(
                                                    ((AggregateFunction<Object, Object>) function)
                                                            .getValue(accumulator)));
            return () -> FunctionFailure.during("getValue", null, held::get);
        }

        @Override
        public void emitUpdate(Object accumulator, Bag emitted) {
            call("emitUpdateWithRetract", null, accumulator, new Output(emitted));
        }

        @Override
        public void close() {
            LocalContext.close(function);
        }

        private void call(
                String method, @Nullable Struct row, Object accumulator, @Nullable Object... rest) {
            @Nullable Object[] arguments = new Object[rest.length + 1];
            arguments[0] = accumulator;
            System.arraycopy(rest, 0, arguments, 1, rest.length);
            requireNonNull(methods.get(method), method).invoke(function, row, arguments);
        }
    }

    private final class Output implements RetractableCollector<@Nullable Object> {
        private final Bag rows;

        Output(Bag rows) {
            this.rows = rows;
        }

        @Override
        public void collect(@Nullable Object row) {
            rows.add(signature().result().fromJava(row));
        }

        @Override
        public void retract(@Nullable Object row) {
            rows.retract(signature().result().fromJava(row));
        }

        @Override
        public void close() {}
    }
}
