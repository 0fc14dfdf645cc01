package dev.udfkit.testkit.internal.core.memory;

import dev.udfkit.testkit.internal.core.function.Callee;
import dev.udfkit.testkit.internal.core.function.Evaluator;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.LocalContext;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Origin;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.text.Mismatch;
import dev.udfkit.testkit.internal.core.value.PlainValues;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Calls a scalar or table function once for each row. Its plain result is the last answer. */
public final class CallSession extends Session<Evaluator> {
    /** A call with a larger argument is stopped after few rows, to save time. */
    public static final int SMALL_ARGUMENT = 50;

    /** How many asynchronous calls Flink keeps in flight. */
    public static final int IN_FLIGHT = 10;

    public static final int FEW_ROWS = 1000;
    public static final int ENDLESS = 200_000;

    private static final int ENDLESS_IN_AN_EXAMPLE = 1_000_000;

    /** Enough to shrink an endless call. Later ones are stopped early, to save time. */
    private static final int ENDLESS_CALLS_AWAITED = 12;

    private final Callee callee;
    private int endlessCalls;

    CallSession(Callee callee, Options options, List<Struct> samples) {
        super(callee, options, samples);
        this.callee = callee;
    }

    public Callee callee() {
        return callee;
    }

    @Override
    Evaluator open(Origin origin, LocalContext given) {
        return callee.open(origin, given);
    }

    @Override
    public <T extends @Nullable Object> T match(
            Function<CallSession, T> ofCalls,
            Function<AggregateSession, T> ofAggregate,
            Function<ProcessSession, T> ofProcess) {
        return ofCalls.apply(this);
    }

    public boolean overlapsCalls() {
        return isAsync() && !options().get(Options.ONE_CALL_AT_A_TIME);
    }

    /** The calls of an asynchronous function are all in flight together. */
    @Override
    public @Nullable Object plain(Scenario scenario, Evaluator instance) {
        List<Supplier<@Nullable Object>> answers = new ArrayList<>();
        for (Step step : scenario.steps()) {
            Supplier<@Nullable Object> answer =
                    start(instance, step.row(), callee.arguments("eval", step.row()));
            if (overlapsCalls()) {
                answers.add(answer);
            } else {
                Object finished = answer.get();
                answers.add(() -> finished);
            }
        }
        Object last = null;
        for (Supplier<@Nullable Object> answer : answers) {
            last = answer.get();
        }
        return last;
    }

    /** Calls with argument objects that the caller goes on to watch. */
    @CanIgnoreReturnValue
    public @Nullable Object call(Struct row, @Nullable Object[] arguments) {
        return start(shared(), row, arguments).get();
    }

    /** Calls, and goes on to watch the answer. See {@link Evaluator#hold}. */
    public Supplier<Optional<Mismatch>> hold(Struct row) {
        trace().add("call", "eval", row);
        return shared().hold(row, callee.arguments("eval", row), FEW_ROWS);
    }

    /** The scenario is one call. That of an asynchronous function stays in flight. */
    @Override
    public Supplier<@Nullable Object> begin(Scenario scenario, Evaluator instance) {
        Struct row = scenario.steps().get(0).row();
        return start(instance, row, callee.arguments("eval", row));
    }

    /** The answer to a call that the test has written, however many rows it asks for. */
    public @Nullable Object answer(Struct row) {
        return shared().start(row, callee.arguments("eval", row), ENDLESS_IN_AN_EXAMPLE).get();
    }

    /** The same with the rows of {@code finish}, after which the instance takes no more calls. */
    public @Nullable Object lastAnswer(Struct row) {
        return shared().withLastRows(answer(row));
    }

    /** The answer to the scenario's one call, with what {@code finish} then emits. */
    public @Nullable Object withLastRows(Scenario call) {
        return callee.finishes()
                ? onNew(
                        options().get(Options.ORIGIN),
                        instance -> instance.withLastRows(plain(call, instance)))
                : plain(call);
    }

    /** The first calls that the shared instance has had. Later ones are added to the list. */
    public List<Struct> callsSoFar() {
        return opened().map(Evaluator::calls).orElse(List.of());
    }

    public boolean emitsMoreThan(int rows, Struct row) {
        try {
            shared().count(row, callee.arguments("eval", row), rows);
            return false;
        } catch (FunctionFailure failure) {
            return failure.problem() == FunctionFailure.Problem.ENDLESS || failure.fillsTheHeap();
        }
    }

    private Supplier<@Nullable Object> start(
            Evaluator instance, Struct row, @Nullable Object[] arguments) {
        trace().add("call", "eval", row);
        boolean patient =
                callee.kind() == FunctionKind.TABLE
                        && endlessCalls < ENDLESS_CALLS_AWAITED
                        && PlainValues.size(row) <= SMALL_ARGUMENT;
        try {
            return instance.start(row, arguments, patient ? ENDLESS : FEW_ROWS);
        } catch (FunctionFailure failure) {
            endlessCalls += patient && failure.problem() == FunctionFailure.Problem.ENDLESS ? 1 : 0;
            throw failure;
        }
    }
}
