package dev.udfkit.testkit.internal.function;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.flink.SqlType;
import dev.udfkit.testkit.internal.value.Misfit;
import dev.udfkit.testkit.internal.value.Struct;
import dev.udfkit.testkit.internal.value.ValueText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.flink.table.functions.AsyncScalarFunction;
import org.apache.flink.table.functions.AsyncTableFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * One open instance of a scalar or table function, synchronous or not. Its methods throw {@link
 * FunctionFailure}.
 */
public final class Evaluator implements AutoCloseable {
    private final UserDefinedFunction function;
    private final SqlType resultType;
    private final Invoker eval;
    private final int rowLimit;

    /** With more than {@code rowLimit} rows from one call, a table function is stopped. */
    public Evaluator(
            SqlSubject subject, Signature signature, Origin origin, Metrics metrics, int rowLimit) {
        this.function = subject.instance(signature, origin);
        this.resultType = signature.result();
        this.rowLimit = rowLimit;
        List<Class<?>> parameters = new ArrayList<>(signature.argumentClasses());
        if (isAsync(function)) {
            parameters.add(0, CompletableFuture.class);
        }
        eval =
                subject.method(
                        function,
                        "eval",
                        parameters,
                        function instanceof ScalarFunction
                                ? resultType.dataType().getConversionClass()
                                : void.class);
        LocalContext.open(function, subject, metrics);
    }

    public static boolean isTable(Object function) {
        return function instanceof TableFunction || function instanceof AsyncTableFunction;
    }

    public static boolean isAsync(Object function) {
        return function instanceof AsyncScalarFunction || function instanceof AsyncTableFunction;
    }

    /** The plain result, or for a table function the list of its plain rows. */
    @SuppressWarnings("unchecked") // The collector takes anything and checks it against the type.
    public @Nullable Object call(Struct row, @Nullable Object[] arguments) {
        if (function instanceof AsyncScalarFunction && Arrays.asList(arguments).contains(null)) {
            // Flink answers NULL by itself, without a call.
            return null;
        }
        return FunctionFailure.during(
                "eval",
                row,
                () -> {
                    if (!isTable(function)) {
                        return plain(
                                isAsync(function)
                                        ? await(row, arguments)
                                        : eval.invoke(function, row, arguments));
                    }
                    Output output = new Output();
                    if (isAsync(function)) {
                        Optional.ofNullable((Collection<?>) await(row, arguments))
                                .ifPresent(rows -> rows.forEach(output::collect));
                    } else {
                        ((TableFunction<@Nullable Object>) function).setCollector(output);
                        eval.invoke(function, row, arguments);
                    }
                    return output.rows();
                });
    }

    @Override
    public void close() {
        LocalContext.close(function);
    }

    private @Nullable Object await(Struct row, @Nullable Object[] arguments)
            throws InterruptedException {
        CompletableFuture<@Nullable Object> future = new CompletableFuture<>();
        eval.invoke(
                function,
                row,
                Stream.concat(Stream.of(future), Arrays.stream(arguments)).toArray());
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw new FunctionFailure("eval", row, requireNonNull(e.getCause()));
        }
    }

    private @Nullable Object plain(@Nullable Object result) {
        Object plain = resultType.fromJava(result);
        if (plain == null && result != null) {
            throw new Misfit(
                    ValueText.of(result)
                            + " overflows "
                            + resultType
                            + ", so Flink turns it into NULL");
        }
        return plain;
    }

    private final class Output implements Collector<@Nullable Object> {
        private final List<@Nullable Object> rows = new ArrayList<>();
        private @Nullable RuntimeException failure;

        @Override
        public void collect(@Nullable Object row) {
            try {
                if (rows.size() == rowLimit) {
                    throw new FunctionFailure.TooManyRows(rowLimit);
                }
                // Flink skips a null that stands for a whole row.
                if (row != null || !resultType.isComposite()) {
                    rows.add(plain(row));
                }
            } catch (RuntimeException e) {
                failure = e;
                throw e;
            }
        }

        /** Throws again what {@code collect} threw, in case the function swallowed it. */
        List<@Nullable Object> rows() {
            if (failure != null) {
                throw failure;
            }
            return rows;
        }

        @Override
        public void close() {}
    }
}
