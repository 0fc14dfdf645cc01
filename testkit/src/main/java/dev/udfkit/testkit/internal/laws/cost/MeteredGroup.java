package dev.udfkit.testkit.internal.laws.cost;

import dev.udfkit.testkit.internal.core.flink.GroupState;
import dev.udfkit.testkit.internal.core.flink.StateMeter;
import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.function.Aggregator;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.StreamSubject;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Bag;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.types.RowKind;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** One group of an aggregate, in state that counts its bytes and its accesses. */
public final class MeteredGroup {
    private final Aggregate aggregate;
    private final Aggregator instance;
    private final StateMeter meter = new StateMeter();
    private final GroupState state;
    private final Bag emitted = new Bag();

    public MeteredGroup(AggregateSession session) {
        aggregate = session.aggregate();
        instance = session.shared();
        state =
                aggregate.isSql()
                        ? GroupState.ofSql(aggregate.format(), meter)
                        : GroupState.ofStream(
                                ((StreamSubject) aggregate.subject()).accumulatorType(), meter);
        store(instance.createAccumulator());
    }

    /** Loads and stores once for all the steps, as mini-batching does. That fills a group fast. */
    public void applyAsBundle(Iterable<Step> steps) {
        Object accumulator = load();
        for (Step step : steps) {
            accumulator = apply(accumulator, step);
        }
        finish(accumulator);
    }

    /** Takes each bundle through a local accumulator, as two-phase aggregation does. */
    public void mergeBundles(List<List<Step>> bundles) {
        Object accumulator = load();
        for (List<Step> bundle : bundles) {
            Object local = instance.createAccumulator();
            for (Step step : bundle) {
                local = apply(local, step);
            }
            accumulator = instance.merge(accumulator, List.of(local));
        }
        finish(accumulator);
    }

    /** Takes each row as a streaming GROUP BY does, under the meter. */
    void insertOneByOne(List<Struct> rows) {
        meter.count(() -> rows.forEach(this::insert));
    }

    StateMeter meter() {
        return meter;
    }

    long accumulatorBytes() {
        return state.accumulatorSize();
    }

    /** What the group adds to a checkpoint. */
    public long stateBytes() {
        return converting(state::size);
    }

    private void insert(Struct row) {
        Object accumulator = load();
        if (aggregate.isSql() && !aggregate.emitsUpdates()) {
            read(accumulator);
        }
        finish(apply(accumulator, new Step(RowKind.INSERT, row, 0)));
    }

    private Object apply(Object accumulator, Step step) {
        Struct row = step.row();
        if (step.adds()) {
            return instance.accumulate(
                    accumulator, row, aggregate.arguments(aggregate.addMethod(), row));
        }
        instance.retract(accumulator, row, aggregate.arguments("retract", row));
        return accumulator;
    }

    /** A DataStream window asks for its result only when it fires. */
    private void finish(Object accumulator) {
        if (aggregate.emitsUpdates()) {
            store(accumulator);
            instance.emitUpdate(accumulator, emitted);
            return;
        } else if (aggregate.isSql()) {
            read(accumulator);
        }
        store(accumulator);
    }

    @CanIgnoreReturnValue
    private Object read(Object accumulator) {
        return instance.result(accumulator);
    }

    private Object load() {
        return converting(state::load);
    }

    @CanIgnoreReturnValue
    private Object store(Object accumulator) {
        return converting(
                () -> {
                    state.store(accumulator);
                    return accumulator;
                });
    }

    private static <T> T converting(Supplier<T> conversion) {
        try {
            return conversion.get();
        } catch (RuntimeException | LinkageError e) {
            throw new FunctionFailure("Flink's conversion of its accumulator", null, e);
        }
    }
}
