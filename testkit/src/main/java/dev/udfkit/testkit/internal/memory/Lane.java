package dev.udfkit.testkit.internal.memory;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.function.Aggregate;
import dev.udfkit.testkit.internal.function.Aggregator;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.report.Trace;
import dev.udfkit.testkit.internal.scenario.Step;
import dev.udfkit.testkit.internal.value.Bag;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.table.api.dataview.DataView;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** One accumulator through a scenario. Each call to the function goes into the trace. */
public final class Lane {
    private final Aggregate aggregate;
    private final Aggregator instance;
    private final Trace trace;
    private final String name;
    private final Storage storage;
    private final Map<Integer, DataView> stateViews;

    /** The rows out so far, if the lane follows {@code emitUpdateWithRetract}. */
    private final @Nullable Bag emitted;

    /** The Java object, or its internal data. */
    private Object held;

    Lane(
            Aggregate aggregate,
            Aggregator instance,
            Trace trace,
            String name,
            Storage storage,
            boolean followsUpdates) {
        this.aggregate = aggregate;
        this.instance = instance;
        this.trace = trace;
        this.name = name;
        // What emitUpdateWithRetract writes is lost only because the accumulator was converted.
        this.storage = followsUpdates && storage == Storage.OBJECT ? Storage.INLINE : storage;
        this.stateViews =
                storage.viewsInState ? aggregate.format().newStateViews(storage.asBytes) : Map.of();
        this.emitted = followsUpdates ? new Bag() : null;
        this.held = finish(convert(instance.createAccumulator()));
    }

    public void apply(Step step) {
        apply(step, aggregate.signature().toJava(step.row()));
    }

    public void applyAll(List<Step> steps) {
        for (Step step : steps) {
            apply(step);
        }
    }

    /** Applies the step with argument objects that the caller goes on to watch. */
    public void apply(Step step, @Nullable Object[] arguments) {
        trace.add(
                name,
                !step.adds() ? "retract" : aggregate.isSql() ? "accumulate" : "add",
                step.row());
        Object accumulator = load();
        if (step.adds()) {
            accumulator = instance.accumulate(accumulator, step.row(), arguments);
        } else {
            instance.retract(accumulator, step.row(), arguments);
        }
        // Flink's order: take the accumulator, emit, then write what was taken.
        Object converted = convert(accumulator);
        if (emitted != null) {
            trace.add(name, "emitUpdateWithRetract", "");
            instance.emitUpdate(accumulator, emitted);
        }
        held = finish(converted);
    }

    public void merge(Lane other) {
        merge(List.of(other), false);
    }

    /**
     * With {@code readableOnce} the iterable is like the one in batch: a second pass finds it
     * empty.
     */
    public void merge(List<Lane> others, boolean readableOnce) {
        trace.add(
                name,
                "merge",
                others.stream()
                        .map(other -> other.name)
                        .collect(joining(", ", "(", readableOnce ? "; readable once)" : ")")));
        List<Object> accumulators = new ArrayList<>();
        others.forEach(other -> accumulators.add(other.load()));
        Iterator<Object> once = accumulators.iterator();
        // Flink passes no collection, so a cast to one must fail here too.
        Iterable<Object> iterable = () -> readableOnce ? once : accumulators.iterator();
        held = finish(convert(instance.merge(load(), iterable)));
    }

    /** The plain result. Whatever reading it does to the accumulator stays, as in Flink. */
    public @Nullable Object value() {
        return heldValue().get();
    }

    /** Like {@link #value}, where the read is part of the story and belongs in the trace. */
    @CanIgnoreReturnValue
    public Supplier<@Nullable Object> read() {
        if (emitted == null) {
            trace.add(name, aggregate.valueMethod(), "");
        }
        return heldValue();
    }

    /** Adds something to the trace that is no call. */
    public void note(String event) {
        trace.add(name, event, "");
    }

    /** The accumulator as the function's next call would see it. */
    public Object load() {
        if (storage == Storage.OBJECT) {
            return held;
        }
        try {
            return aggregate.format().toJava(held, stateViews);
        } catch (RuntimeException e) {
            throw conversionFailure(e);
        }
    }

    private Supplier<@Nullable Object> heldValue() {
        if (emitted != null) {
            Bag rows = emitted.copy();
            return () -> rows;
        }
        Object accumulator = load();
        Supplier<@Nullable Object> result = instance.result(accumulator);
        held = finish(convert(accumulator));
        return result;
    }

    private Object convert(Object accumulator) {
        try {
            return storage == Storage.OBJECT
                    ? accumulator
                    : aggregate.format().toInternal(accumulator, stateViews);
        } catch (RuntimeException e) {
            throw conversionFailure(e);
        }
    }

    private Object finish(Object converted) {
        try {
            return storage.asBytes
                    ? aggregate.format().deserialize(aggregate.format().serialize(converted))
                    : converted;
        } catch (RuntimeException e) {
            throw conversionFailure(e);
        }
    }

    private static FunctionFailure conversionFailure(RuntimeException e) {
        return new FunctionFailure("Flink's conversion of its accumulator", null, e);
    }
}
