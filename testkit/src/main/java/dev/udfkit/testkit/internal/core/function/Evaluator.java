package dev.udfkit.testkit.internal.core.function;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.udfkit.testkit.internal.code.OwnCode;
import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.text.Mismatch;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.ValueText;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.util.Collector;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** One open instance of a scalar or table function. */
public final class Evaluator extends Instance {
    private static final int CALLS_REMEMBERED = 100_000;
    private static final int MOST_LAST_ROWS = 1_000_000;

    private final List<Struct> calls = new ArrayList<>();
    private final Callee callee;
    private final ConvertedType resultType;
    private @Nullable FunctionFailure overflow;
    private boolean isFinished;

    Evaluator(Callee callee, Object function, LocalContext context) {
        super(callee, function, context);
        this.callee = callee;
        this.resultType = callee.signature().result();
    }

    /**
     * Makes a call. Its answer is the plain result, or for a table function the list of its plain
     * rows. Only reading it waits for an asynchronous function, so calls can overlap.
     *
     * @param rowLimit with more rows than this, a table function is stopped
     */
    public Supplier<@Nullable Object> start(
            Struct row, @Nullable Object[] arguments, int rowLimit) {
        return start(row, arguments, new Output("eval", row, rowLimit, false));
    }

    /**
     * Makes a call, and keeps what Flink does not copy of its answer. Each later reading tells how
     * that has changed since it was returned, if it has.
     */
    public Supplier<Optional<Mismatch>> hold(
            Struct row, @Nullable Object[] arguments, int rowLimit) {
        Output output = new Output("eval", row, rowLimit, true);
        Object asReturned = start(row, arguments, output).get();
        return () -> {
            Object now = output.readAgain();
            return Objects.equals(asReturned, now)
                    ? Optional.empty()
                    : Optional.of(
                            new Mismatch(
                                    asReturned,
                                    "the answer to eval" + row + ", as it was returned",
                                    now));
        };
    }

    /** Makes a call only to see whether it stays within the limit. Its rows are not looked at. */
    public void count(Struct row, @Nullable Object[] arguments, int rowLimit) {
        Output output = new Output("eval", row, rowLimit, false);
        output.onlyCounts = true;
        Object unused = start(row, arguments, output).get();
    }

    /** The first calls that it has had, in a list that grows. */
    public List<Struct> calls() {
        return Collections.unmodifiableList(calls);
    }

    /** Ends the input, and adds what {@code finish} emits to the answer of the last call. */
    @CanIgnoreReturnValue
    public @Nullable Object withLastRows(@Nullable Object answer) {
        if (isFinished || !callee.finishes()) {
            return answer;
        }
        isFinished = true;
        Output output = collectingFor("finish");
        watchdog.call(
                "finish",
                null,
                () -> {
                    ((TableFunction<?>) function).finish();
                    return function;
                });
        List<@Nullable Object> rows = new ArrayList<>((List<?>) requireNonNull(answer));
        callee.hasEmittedLast |= rows.addAll((List<?>) requireNonNull(output.finish(null)));
        return rows;
    }

    @Override
    public void close() {
        boolean hasEnded = false;
        Output lost;
        try {
            withLastRows(List.of());
            hasEnded = true;
        } catch (FunctionFailure forWhoeverAsksForThoseRows) {
            // The job would have failed there, so nothing is lost in close.
        } finally {
            lost = collectingFor("close");
            super.close();
        }
        if (hasEnded && !lost.rows.isEmpty()) {
            throw new FunctionFailure(
                    FunctionFailure.Problem.LOST,
                    "close",
                    null,
                    new Misfit(ValueText.of(lost.rows.get(0))));
        }
    }

    private Output collectingFor(String method) {
        Output output = new Output(method, null, MOST_LAST_ROWS, false);
        collectInto(output);
        return output;
    }

    @SuppressWarnings("unchecked") // The collector takes anything and checks it against the type.
    private void collectInto(Output output) {
        if (function instanceof TableFunction) {
            ((TableFunction<@Nullable Object>) function).setCollector(output);
        }
    }

    private Supplier<@Nullable Object> start(
            Struct row, @Nullable Object[] arguments, Output output) {
        if (calls.size() < CALLS_REMEMBERED && !output.onlyCounts) {
            calls.add(row);
        }
        if (callee.isSkipped(row)) {
            return () -> null;
        } else if (callee.isAsync()) {
            CompletableFuture<@Nullable Object> future = new CompletableFuture<>();
            watchdog.call(
                    "eval", row, () -> callee.eval.invokeAfter(future, function, row, arguments));
            return () -> {
                try {
                    return output.finish(watchdog.await(row, future));
                } catch (FunctionFailure failure) {
                    throw asWritten(failure);
                }
            };
        }
        collectInto(output);
        Object returned = null;
        try {
            returned =
                    function instanceof LookupFunction
                            ? watchdog.call(
                                    "eval",
                                    row,
                                    () ->
                                            ((LookupFunction) function)
                                                    .lookup(GenericRowData.of(arguments)))
                            : watchdog.call(
                                    "eval",
                                    row,
                                    () -> callee.eval.invoke(function, row, arguments));
        } catch (FunctionFailure failure) {
            output.failure = requireNonNullElse(output.failure, asWritten(failure));
        }
        Object answer = output.finish(returned);
        return () -> answer;
    }

    /**
     * A generated function keeps the exception of the user's method out of logs, behind a stand-in.
     * A test must judge and show the real one.
     */
    private FunctionFailure asWritten(FunctionFailure failure) {
        Throwable standIn = failure.thrown().getCause();
        if (standIn == null
                || !OwnCode.isSdk(standIn.getClass().getName())
                || !standIn.getClass().getSimpleName().equals("BadRecordCause")
                || callee.subject().code().generatedFrom().isEmpty()) {
            return failure;
        }
        try {
            return new FunctionFailure(
                    failure.method(),
                    failure.row(),
                    (Throwable) FieldUtils.readField(standIn, "original", true));
        } catch (IllegalAccessException e) {
            throw new LinkageError("The sdk and the testkit must be of one version.", e);
        }
    }

    /** The last result that Flink has turned into NULL, since the last time that this was asked. */
    @CanIgnoreReturnValue
    public Optional<FunctionFailure> takeOverflow() {
        Optional<FunctionFailure> taken = Optional.ofNullable(overflow);
        overflow = null;
        return taken;
    }

    private final class Output implements Collector<@Nullable Object> {
        private final String method;
        private final @Nullable Struct arguments;
        private final int limit;
        private final List<@Nullable Object> rows = new ArrayList<>();

        /** Kept in case the function swallows or wraps what {@code collect} throws. */
        private @Nullable FunctionFailure failure;

        private boolean onlyCounts;
        private final boolean holds;
        private final List<Supplier<@Nullable Object>> held = new ArrayList<>();

        /** A lookup cache keeps the very collection. */
        private @Nullable Collection<?> cached;

        Output(String method, @Nullable Struct arguments, int limit, boolean holds) {
            this.method = method;
            this.holds = holds;
            this.arguments = arguments;
            this.limit = limit;
        }

        @Override
        public void collect(@Nullable Object row) {
            if (rows.size() == limit) {
                failure =
                        new FunctionFailure(
                                FunctionFailure.Problem.ENDLESS,
                                method,
                                arguments,
                                new IllegalStateException(
                                        "more than " + Report.count(limit, "row")));
                throw failure;
            }
            // Flink skips a null that stands for a whole row.
            if (row != null || !resultType.isComposite()) {
                rows.add(onlyCounts ? null : plain(row));
            }
        }

        @Override
        public void close() {}

        @Nullable Object finish(@Nullable Object returned) {
            if (failure != null) {
                throw failure;
            } else if (callee.kind() == FunctionKind.SCALAR) {
                return plain(returned);
            } else if (returned instanceof Collection) {
                cached = Lookup.isOne(function.getClass()) ? (Collection<?>) returned : null;
                ((Collection<?>) returned).forEach(this::collect);
            }
            return rows;
        }

        @Nullable Object readAgain() {
            List<@Nullable Object> again = new ArrayList<>();
            try {
                if (cached == null) {
                    held.forEach(result -> again.add(result.get()));
                } else {
                    cached.stream()
                            .filter(Objects::nonNull)
                            .forEach(row -> again.add(resultType.fromJava(row)));
                }
            } catch (Misfit e) {
                return new Verbatim(String.valueOf(e.getMessage()));
            }
            return callee.kind() == FunctionKind.TABLE
                    ? again
                    : again.isEmpty() ? null : again.get(0);
        }

        private @Nullable Object plain(@Nullable Object result) {
            try {
                if (holds) {
                    held.add(resultType.hold(result));
                }
                if (!callee.isAsync()) {
                    resultType.requireItsClass(result);
                }

                Object plain = resultType.holdResult(result).get();
                resultType
                        .overflow(result, plain)
                        .ifPresent(
                                misfit ->
                                        overflow = new FunctionFailure(method, arguments, misfit));
                return plain;
            } catch (Misfit e) {
                failure = new FunctionFailure(method, arguments, e);
                throw failure;
            }
        }
    }
}
