package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.function.Evaluator;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Instance;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.search.Origins;
import dev.udfkit.testkit.internal.core.value.Fields;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.Verbatim;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.flink.table.functions.UserDefinedFunction;

/** What {@code open} starts, {@code close} stops, and other instances go on working. */
public final class OpenAndClose extends LawCheck<Session<?>> {
    private static final int SAMPLES_TRIED = 10;
    private static final List<Integer> ROWS_BEFORE_THE_END = List.of(1, 0, 2, 5);

    OpenAndClose(Session<?> session) {
        super(
                session,
                "leaves a thread pool running after close.",
                "Flink opens and closes the function in every task, again after each restart, and in the planner\nfor a call on literals. Release in close() what open() acquires, even if no row came.\nLeave alone what other instances share, such as a client in a static field."
                        + (session.target().kind() == FunctionKind.TABLE
                                ? "\nfinish() comes after any number of rows, also none, and must emit the declared type."
                                : ""));
    }

    /** Such a fault leaves a class broken for good, so a later run never sees it work. */
    static boolean hasFollowedAClose(Session<?> session, String cause) {
        return session.code().history().contains(cause);
    }

    @Override
    Verdict verify(Scenario scenario) {
        return verify(session);
    }

    /** The first close in the run comes after a call that has worked. */
    private <I extends Instance> Verdict verify(Session<I> lives) {
        Optional<Scenario> working = Optional.empty();
        for (Struct row :
                lives.samples().subList(0, Math.min(SAMPLES_TRIED, lives.samples().size()))) {
            Scenario call = Scenario.inserting(List.of(row));
            Optional<FunctionFailure> failure = lives.plainFailure(call);
            if (failure.isEmpty() || failure.get().fillsTheHeap()) {
                working = Optional.of(call).filter(unused -> failure.isEmpty());
                break;
            }
        }
        lives.trace().add("another instance", "open", "");
        lives.trace().add("another instance", "close", "");
        Object first = openAndClose(lives);
        Object second = openAndClose(lives);
        try {
            if (working.isPresent()) {
                lives.plain(working.get());
                lives.trace().add("another instance", "open", "");
                lives.plainOnNew(working.get(), lives.options().get(Options.ORIGIN));
            }
        } catch (FunctionFailure failure) {
            if (!closesSomething(first)) {
                return leaks(first, second);
            }
            lives.code().history().add(judge.causeOf(failure));
            throw failure;
        }
        if (working.isPresent() && lives.target().kind() == FunctionKind.TABLE) {
            // A subtask may get any number of rows, also none.
            for (int count : ROWS_BEFORE_THE_END) {
                toTheEnd((CallSession) session, Collections.nCopies(count, working.get()));
            }
        }
        return leaks(first, second);
    }

    /**
     * What it has held back must come out in {@code finish}, where it may still turn a row down.
     */
    private void toTheEnd(CallSession calls, List<Scenario> rows) {
        calls.newTrace();
        try (Evaluator instance = calls.open(calls.options().get(Options.ORIGIN))) {
            try {
                rows.forEach(row -> calls.plain(row, instance));
                calls.trace().add("call", "finish", "");
                instance.withLastRows(List.of());
            } catch (FunctionFailure failure) {
                if (failure.isInLifecycle()
                        && (failure.problem() != FunctionFailure.Problem.THREW
                                || rows.isEmpty()
                                || Origins.isMistake(
                                        ExceptionUtils.getRootCause(failure.thrown())))) {
                    throw failure;
                }
            }
            calls.trace().add("call", "close", "");
        }
    }

    private <I extends Instance> Object openAndClose(Session<I> lives) {
        try (I instance = lives.open(lives.options().get(Options.ORIGIN))) {
            return instance.function();
        }
    }

    private static boolean closesSomething(Object function) {
        return MethodUtils.getAccessibleMethod(function.getClass(), "close").getDeclaringClass()
                != UserDefinedFunction.class;
    }

    private Verdict leaks(Object first, Object second) {
        for (Field field : Fields.of(first)) {
            Object resource = Fields.read(field, first);
            Object twin = Fields.read(field, second);
            // What two instances share is not theirs to stop.
            if (resource != twin
                    && resource instanceof ExecutorService
                    && !((ExecutorService) resource).isShutdown()) {
                Stream.of(resource, twin)
                        .filter(ExecutorService.class::isInstance)
                        .forEach(pool -> ((ExecutorService) pool).shutdownNow());
                session.newTrace();
                session.trace().add("call", "open", "");
                session.trace().add("call", "close", "");
                return Verdict.wrong(
                        new Verbatim("stopped"),
                        "the field " + field.getName() + " after close",
                        new Verbatim("running"));
            }
        }
        return Verdict.PASSED;
    }

    @Override
    boolean ownsItsCrashes() {
        return true;
    }

    @Override
    int scenarios(int share) {
        return 0;
    }
}
