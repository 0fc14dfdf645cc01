package dev.udfkit.testkit.internal.memory;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.Origin;
import dev.udfkit.testkit.internal.function.Settings;
import dev.udfkit.testkit.internal.function.Subject;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.report.Trace;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import dev.udfkit.testkit.internal.scenario.Step;
import dev.udfkit.testkit.internal.value.PlainValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** What laws of every kind of function work with. It holds open instances until it is closed. */
public abstract class Workbench implements AutoCloseable {
    private final Subject<?> subject;
    private final Signature signature;
    private final List<@Nullable Object> results = new ArrayList<>();
    private volatile Trace trace = new Trace();

    Workbench(Subject<?> subject, Signature signature) {
        this.subject = subject;
        this.signature = signature;
    }

    /** What the function makes of the scenario's surviving rows, without any twist. */
    @CanIgnoreReturnValue
    public abstract @Nullable Object plainResult(Scenario scenario);

    /** The same on a new instance of the function. */
    public abstract @Nullable Object plainResult(Scenario scenario, Origin origin);

    /** Whether two plain results of the scenario count as the same. */
    public abstract boolean same(
            @Nullable Object expected, @Nullable Object actual, Scenario scenario);

    /** An assertion to paste that fails as the scenario did, if there is one. */
    public abstract Optional<String> failingExample(Scenario scenario);

    /** The scenarios that suit {@link #plainResult}. */
    public abstract Shape plainShape();

    /** Closes the open instance. A later call opens another. */
    @Override
    public abstract void close();

    /** How the function fails on the scenario's rows alone, whatever the law, if it does. */
    public final Optional<FunctionFailure> plainFailure(Scenario scenario) {
        return aside(
                () -> {
                    try {
                        plainResult(scenario);
                        if (scenario.hasRetractions()) {
                            plainResult(
                                    scenario.withSteps(
                                            scenario.steps().stream()
                                                    .filter(Step::adds)
                                                    .collect(toList())));
                        }
                        return Optional.empty();
                    } catch (FunctionFailure failure) {
                        return Optional.of(failure);
                    }
                });
    }

    /** Whether the function turned the scenario down on purpose, rather than failed. */
    public final boolean excuses(FunctionFailure failure, Scenario scenario) {
        // A retract or merge that calls a row illegal is excused only if the rows alone are refused
        // too.
        return !failure.isInLifecycle()
                && (failure.isOverflow()
                        || (failure.isRefusal()
                                && (failure.isOnInput()
                                        || plainFailure(scenario)
                                                .filter(FunctionFailure::isRefusal)
                                                .isPresent())));
    }

    /** The law for a failure that the scenario's rows cause by themselves. */
    public final Law basicLawBrokenBy(FunctionFailure failure, Scenario scenario) {
        if (failure.isMisfit()) {
            return Law.RESULT_TYPE;
        } else if (!failure.isOnInput()
                && plainFailure(scenario.withSteps(List.of())).isPresent()) {
            return Law.EMPTY_ACCUMULATOR;
        }
        return PlainValues.leaves(scenario.addedRows()).anyMatch(Objects::isNull)
                ? Law.NULL_ARGUMENTS
                : Law.VALID_INPUT;
    }

    public final boolean resultsVaried() {
        return results.size() > 1;
    }

    public final @Nullable Object firstResult() {
        return results.isEmpty() ? null : results.get(0);
    }

    /**
     * Notes a plain result, to tell in the end whether the generated values made any difference.
     */
    final @Nullable Object seen(@Nullable Object result) {
        if (!resultsVaried() && !results.contains(result)) {
            results.add(result);
        }
        return result;
    }

    public final Subject<?> subject() {
        return subject;
    }

    public final Settings settings() {
        return subject.settings();
    }

    public final Signature signature() {
        return signature;
    }

    public final Trace trace() {
        return trace;
    }

    /** Forgets the calls so far. */
    public final void newTrace() {
        trace = new Trace();
    }

    /** Runs calls that stay out of the trace, unless one of them throws or hangs. */
    public final <T extends @Nullable Object> T aside(Supplier<T> calls) {
        Trace story = trace;
        newTrace();
        T result = calls.get();
        trace = story;
        return result;
    }

    public final void expectSame(
            @Nullable Object expected, String why, @Nullable Object actual, Scenario scenario) {
        if (!same(expected, actual, scenario)) {
            throw new Mismatch(expected, why, actual);
        }
    }

    /** Compares one result, or one row of a result, by the test's own comparison. */
    final boolean sameByUser(
            BiPredicate<Object, Object> comparison,
            @Nullable Object expected,
            @Nullable Object actual) {
        Object left = signature.result().toJava(expected);
        Object right = signature.result().toJava(actual);
        if (left == null || right == null) {
            return left == right;
        }
        return comparison.test(left, right);
    }
}
