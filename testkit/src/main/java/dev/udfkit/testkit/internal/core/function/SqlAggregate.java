package dev.udfkit.testkit.internal.core.function;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.ImperativeAggregateFunction;
import org.apache.flink.table.functions.TableAggregateFunction.RetractableCollector;
import org.jspecify.annotations.Nullable;

/** An aggregate or table aggregate whose methods have been matched as Flink matches them. */
final class SqlAggregate extends Aggregate {
    private static final int MOST_ROWS = 1_000_000;

    private final Map<String, Invoker> methods = new HashMap<>();

    SqlAggregate(SqlSubject subject, Signature signature, String name) {
        super(subject, signature, name);
        Object instance = instance(Origin.COPY);
        List<String> names = new ArrayList<>(List.of("accumulate", "merge"));
        if (isTable()) {
            names.addAll(List.of("emitValue", "emitUpdateWithRetract"));
        }
        // Flink looks for retract only in a query that needs it, so another overload may own it.
        if (subject.retracts(signature) || !subject.retractsInSomeOverload()) {
            names.add("retract");
        }
        names.stream()
                .filter(method -> Invoker.exists(instance.getClass(), method))
                .forEach(
                        method -> {
                            try {
                                methods.put(method, subject.method(instance, method, signature));
                            } catch (AssertionError rejection) {
                                // Flink looks for these only in the plans that call them.
                                if (!method.equals("retract") && !method.equals("merge")) {
                                    throw rejection;
                                }
                                rejections.add(rejection);
                            }
                        });
    }

    @Override
    public Optional<String> whyNo(String method) {
        if (methods.containsKey(method)) {
            return Optional.empty();
        }
        boolean forOthers = Invoker.exists(subject().functionClass(), method);
        return Optional.of(
                "it has no " + method + " method" + (forOthers ? " for " + signature() : ""));
    }

    @Override
    public String addMethod() {
        return "accumulate";
    }

    @Override
    public String valueMethod() {
        return isTable() ? "emitValue" : "getValue";
    }

    @Override
    public Aggregator open(Origin origin, LocalContext context) {
        return new Open(origin, context);
    }

    private Supplier<@Nullable Object> holdResult(@Nullable Object result) {
        signature().result().requireItsClass(result);
        return signature().result().holdResult(result);
    }

    @SuppressWarnings("unchecked") // Accumulators come only from the function itself.
    private final class Open extends Aggregator {
        Open(Origin origin, LocalContext context) {
            super(SqlAggregate.this, origin, context);
        }

        @Override
        public Object createAccumulator() {
            return watchdog.call(
                    "createAccumulator",
                    null,
                    () ->
                            requireNonNull(
                                    ((ImperativeAggregateFunction<?, ?>) function)
                                            .createAccumulator(),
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
                call("emitValue", null, accumulator, new Output("emitValue", rows));
                return () -> rows;
            }
            AggregateFunction<Object, Object> aggregate =
                    (AggregateFunction<Object, Object>) function;
            Supplier<@Nullable Object> held =
                    watchdog.call(
                            "getValue", null, () -> holdResult(aggregate.getValue(accumulator)));
            return () -> watchdog.call("getValue", null, held::get);
        }

        @Override
        public void emitUpdate(Object accumulator, Bag emitted) {
            String method = "emitUpdateWithRetract";
            call(method, null, accumulator, new Output(method, emitted));
        }

        private void call(
                String method, @Nullable Struct row, Object accumulator, @Nullable Object... rest) {
            Invoker invoker = requireNonNull(methods.get(method), method);
            watchdog.call(method, row, () -> invoker.invokeAfter(accumulator, function, row, rest));
        }
    }

    private final class Output implements RetractableCollector<@Nullable Object> {
        private final String method;
        private final Bag rows;
        private int collected;

        Output(String method, Bag rows) {
            this.method = method;
            this.rows = rows;
        }

        @Override
        public void collect(@Nullable Object row) {
            if (++collected > MOST_ROWS) {
                throw new FunctionFailure(
                        FunctionFailure.Problem.ENDLESS,
                        method,
                        null,
                        new IllegalStateException("more than " + Report.count(MOST_ROWS, "row")));
            }
            rows.add(holdResult(row).get());
        }

        @Override
        public void retract(@Nullable Object row) {
            rows.retract(signature().result().fromJava(row));
        }

        @Override
        public void close() {}
    }
}
