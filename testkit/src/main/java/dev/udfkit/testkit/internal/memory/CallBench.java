package dev.udfkit.testkit.internal.memory;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.function.Evaluator;
import dev.udfkit.testkit.internal.function.Metrics;
import dev.udfkit.testkit.internal.function.Origin;
import dev.udfkit.testkit.internal.function.SqlSubject;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import dev.udfkit.testkit.internal.value.Closeness;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Calls a scalar or table function once for each row of a scenario. */
public final class CallBench extends Workbench {
    private final SqlSubject subject;
    private final int rowLimit;
    private final Metrics metrics = new Metrics();
    private @Nullable Evaluator shared;

    /** With more than {@code rowLimit} rows from one call, a table function is stopped. */
    public CallBench(SqlSubject subject, Signature signature, int rowLimit) {
        super(subject, signature);
        this.subject = subject;
        this.rowLimit = rowLimit;
    }

    public SqlSubject sqlSubject() {
        return subject;
    }

    public Metrics metrics() {
        return metrics;
    }

    public boolean isDeterministic() {
        return subject.prototype().isDeterministic();
    }

    public boolean isTable() {
        return Evaluator.isTable(subject.prototype());
    }

    /** The plain result, or for a table function the list of its plain rows. */
    @CanIgnoreReturnValue
    public @Nullable Object call(Struct row) {
        return call(row, signature().toJava(row));
    }

    /** Calls with argument objects that the caller goes on to watch. */
    @CanIgnoreReturnValue
    public @Nullable Object call(Struct row, @Nullable Object[] arguments) {
        if (shared == null) {
            shared = new Evaluator(subject, signature(), Origin.COPY, metrics, rowLimit);
        }
        return call(shared, row, arguments);
    }

    /** The answer to the last row, after the function has seen the others. */
    @Override
    public @Nullable Object plainResult(Scenario scenario) {
        Object last = null;
        for (Struct row : scenario.addedRows()) {
            last = call(row);
        }
        return last;
    }

    @Override
    public @Nullable Object plainResult(Scenario scenario, Origin origin) {
        try (Evaluator instance =
                new Evaluator(subject, signature(), origin, new Metrics(), rowLimit)) {
            Object last = null;
            for (Struct row : scenario.addedRows()) {
                last = call(instance, row, signature().toJava(row));
            }
            return last;
        }
    }

    @Override
    public boolean same(@Nullable Object expected, @Nullable Object actual, Scenario scenario) {
        return same(expected, actual);
    }

    public boolean same(@Nullable Object expected, @Nullable Object actual) {
        return isTable()
                ? Closeness.inOrder(
                        (List<?>) requireNonNull(expected),
                        (List<?>) requireNonNull(actual),
                        this::sameValue)
                : sameValue(expected, actual);
    }

    @Override
    public Shape plainShape() {
        return Shape.INSERTS.withAnyNumbers().upTo(3);
    }

    /** Nobody knows the right answer to a call that fails, so there is nothing to paste. */
    @Override
    public Optional<String> failingExample(Scenario scenario) {
        return Optional.empty();
    }

    @Override
    public void close() {
        Evaluator open = shared;
        shared = null;
        if (open != null) {
            open.close();
        }
    }

    private boolean sameValue(@Nullable Object expected, @Nullable Object actual) {
        BiPredicate<Object, Object> comparison = settings().comparison;
        return comparison == null
                ? Closeness.TIGHT.matches(expected, actual)
                : sameByUser(comparison, expected, actual);
    }

    private @Nullable Object call(Evaluator instance, Struct row, @Nullable Object[] arguments) {
        trace().add("call", "eval", row);
        return seen(instance.call(row, arguments));
    }
}
