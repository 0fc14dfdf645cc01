package dev.udfkit.testkit.internal.inputs;

import dev.udfkit.testkit.internal.code.probe.ProbedLoader;
import dev.udfkit.testkit.internal.code.probe.Probes;
import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.memory.TwoPhases;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.types.RowKind;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Makes the calls that the laws would make on the copy, within a budget. */
final class CopyRunner implements AutoCloseable {
    private static final int RUNS = 6000;
    private static final int FEWEST_RUNS = 4;
    private static final long STEPS = 5 * Probes.MOST_STEPS;

    final Session<?> session;

    private final ProbedLoader loader;
    private final Probes probes;
    private final Consumer<Run> witness;
    private final Predicate<Struct> causesNoRounding;
    private final double effort;
    private volatile Scenario current = new Scenario(List.of());
    private List<Budget.Timer> timers = List.of();
    private int runs;
    private long steps;
    private boolean slow;
    private boolean heapFilled;

    /**
     * @param effort 1 for the usual budget
     */
    CopyRunner(
            Session<?> session,
            ProbedLoader loader,
            Consumer<Run> witness,
            Predicate<Struct> causesNoRounding,
            double effort) {
        this.session = session;
        this.loader = loader;
        this.probes = loader.probes();
        this.witness = witness;
        this.causesNoRounding = causesNoRounding;
        this.effort = effort;
    }

    /** What is running now, for the report of a hang. */
    Scenario current() {
        return current;
    }

    boolean isSpent() {
        return runs >= RUNS * effort || wasCutShort();
    }

    /** Whether the function has been too costly to get all of its runs. */
    boolean wasCutShort() {
        return slow || heapFilled || steps >= STEPS * Math.max(1, effort);
    }

    Run run(Struct row, boolean listening) {
        return run(Scenario.inserting(List.of(row)), listening);
    }

    Run run(Scenario scenario, boolean listening) {
        Run run =
                answer(
                        scenario,
                        listening,
                        () ->
                                session.match(
                                        calls -> calls.plain(scenario),
                                        aggregate -> drive(aggregate, scenario),
                                        process -> process.plain(scenario)));
        witness.accept(run);
        // The first run loads classes.
        if (++runs == 1) {
            timers =
                    List.of(
                            session.budget().start(Budget.Work.SEARCH),
                            session.budget().start(Budget.Work.LONG_SEARCH));
        }
        for (Budget.Timer timer : timers) {
            slow = slow || (runs > FEWEST_RUNS && timer.isSpentAfter(runs));
        }
        return run;
    }

    Run watch(Scenario scenario, boolean listening, Runnable calls) {
        return answer(
                scenario,
                listening,
                () -> {
                    calls.run();
                    return null;
                });
    }

    /** Records any calls. The scenario says what they are about. */
    Run answer(Scenario scenario, boolean listening, Supplier<@Nullable Object> calls) {
        current = scenario;
        session.newTrace();
        Object answer = null;
        FunctionFailure failure = null;
        probes.begin(listening);
        try {
            answer = inTheCopy(calls);
        } catch (FunctionFailure e) {
            failure = e;
        }
        Run run = new Run(scenario, probes.end(), answer, failure);
        if (failure != null && isFaultOfTheCopy(failure.thrown())) {
            throw failure;
        }
        heapFilled |= failure != null && failure.fillsTheHeap();
        steps += run.trace.steps();

        return run;
    }

    @CanIgnoreReturnValue
    <T extends @Nullable Object> T inTheCopy(Supplier<T> calls) {
        return loader.asContext(calls);
    }

    @Override
    public void close() {
        inTheCopy(
                () -> {
                    session.renew();
                    return session;
                });
    }

    private static boolean isFaultOfTheCopy(Throwable thrown) {
        // The real class lacks that member too.
        return ExceptionUtils.indexOfType(thrown, LinkageError.class) >= 0
                && !(thrown instanceof NoSuchMethodError || thrown instanceof NoSuchFieldError);
    }

    private @Nullable Object drive(AggregateSession aggregates, Scenario scenario) {
        boolean reads = aggregates.aggregate().hasValue();
        boolean merges = aggregates.abilities().merges();
        if (scenario.size() > 1) {
            return new TwoPhases(aggregates, Storage.OBJECT, Storage.OBJECT)
                    .run(scenario.runs(), false, Accumulation::value)
                    .value();
        }
        Step step = scenario.steps().get(0);
        Accumulation accumulation =
                aggregates.filledAccumulation("accumulator", Storage.OBJECT, scenario.steps());
        Object answer = accumulation.value();
        if (reads && aggregates.aggregate().emitsUpdates()) {
            aggregates.groupByAccumulation("updates", Storage.INLINE).applyAll(List.of(step, step));
        }
        if (merges && causesNoRounding.test(step.row())) {
            Accumulation total = aggregates.accumulation("total", Storage.OBJECT);
            total.merge(accumulation);
            total.value();
        }
        if (aggregates.abilities().retracts() && causesNoRounding.test(step.row())) {
            accumulation.apply(new Step(RowKind.DELETE, step.row(), 0));
            accumulation.value();
        }
        return answer;
    }
}
