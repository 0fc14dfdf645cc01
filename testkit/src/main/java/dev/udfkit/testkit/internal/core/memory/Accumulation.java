package dev.udfkit.testkit.internal.core.memory;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.flink.Aging;
import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.function.Aggregator;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.text.CallTrace;
import dev.udfkit.testkit.internal.core.text.Mismatch;
import dev.udfkit.testkit.internal.core.value.Bag;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.flink.table.api.dataview.DataView;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** One accumulator through a scenario. Each call to the function goes into the trace. */
public final class Accumulation {
    private static final int LONGEST_STORED_STEP_BY_STEP = 300;

    private final Aggregate aggregate;
    private final Aggregator instance;
    private final CallTrace trace;
    private final String name;
    private final Storage storage;
    private final Map<Integer, DataView> stateViews;
    private final List<Aging> states = new ArrayList<>();

    /** The rows out so far, if the accumulation follows {@code emitUpdateWithRetract}. */
    private final @Nullable Bag emitted;

    /** The Java object, or its internal data. */
    private Object held;

    Accumulation(
            Aggregate aggregate,
            Aggregator instance,
            CallTrace trace,
            String name,
            Storage storage,
            boolean followsUpdates) {
        this.aggregate = aggregate;
        this.instance = instance;
        this.trace = trace;
        this.name = name;
        this.storage = storage;
        this.stateViews =
                storage.viewsInState
                        ? aggregate.format().newStateViews(storage.asBytes, states::add)
                        : Map.of();
        this.emitted = followsUpdates ? new Bag() : null;
        this.held = finish(convert(instance.createAccumulator()));
    }

    public void apply(Step step) {
        apply(step, arguments(step));
    }

    /** Very many steps are one mini-batch, since storing after each would take quadratic time. */
    public void applyAll(List<Step> steps) {
        if (steps.size() <= LONGEST_STORED_STEP_BY_STEP || emitted != null) {
            for (Step step : steps) {
                apply(step);
            }
            return;
        }
        Object accumulator = load();
        for (Step step : steps) {
            accumulator = call(step, arguments(step), accumulator);
        }
        held = finish(convert(accumulator));
    }

    /** Applies the step with argument objects that the caller goes on to watch. */
    public void apply(Step step, @Nullable Object[] arguments) {
        apply(step, arguments, load());
    }

    /**
     * Reads the result, then applies the step to the same object, as GROUP BY does. That compares
     * the two results, so a change to the first is a mismatch.
     */
    public Optional<Mismatch> readAndApply(Step step) {
        trace.add(name, aggregate.valueMethod(), "");
        Object accumulator = load();
        Supplier<@Nullable Object> previous = instance.result(accumulator);
        Object asReturned = previous.get();
        apply(step, arguments(step), accumulator);
        return Objects.equals(asReturned, previous.get())
                ? Optional.empty()
                : Optional.of(
                        new Mismatch(
                                asReturned,
                                "the last result read, as it was returned",
                                previous.get()));
    }

    public @Nullable Object[] arguments(Step step) {
        return aggregate.arguments(method(step), step.row());
    }

    private String method(Step step) {
        return step.adds() ? aggregate.addMethod() : "retract";
    }

    private Object call(Step step, @Nullable Object[] arguments, Object accumulator) {
        trace.add(name, method(step), step.row());
        if (step.adds()) {
            return instance.accumulate(accumulator, step.row(), arguments);
        }
        instance.retract(accumulator, step.row(), arguments);
        return accumulator;
    }

    private void apply(Step step, @Nullable Object[] arguments, Object loaded) {
        Object accumulator = call(step, arguments, loaded);
        // Flink's order: take the accumulator, emit, then write what was taken.
        Object converted = convert(accumulator);
        if (emitted != null) {
            trace.add(name, "emitUpdateWithRetract", "");
            instance.emitUpdate(accumulator, emitted);
        }
        held = finish(converted);
    }

    public void merge(Accumulation other) {
        merge(List.of(other), false);
    }

    /**
     * With {@code readableOnce} the iterable is like the one in batch: a second pass finds it
     * empty.
     */
    public void merge(List<Accumulation> others, boolean readableOnce) {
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
    @CanIgnoreReturnValue
    public @Nullable Object value() {
        if (emitted != null) {
            return emitted.copy();
        }
        Object accumulator = load();
        Object result = instance.result(accumulator).get();
        held = finish(convert(accumulator));
        return result;
    }

    /** Like {@link #value}, where the read is part of the story and belongs in the trace. */
    @CanIgnoreReturnValue
    public @Nullable Object read() {
        if (emitted == null) {
            trace.add(name, aggregate.valueMethod(), "");
        }
        return value();
    }

    /**
     * The accumulator as Flink serializes it. The accumulation's storage must be {@link
     * Storage#INLINE}.
     */
    public byte[] snapshot() {
        return aggregate.format().serialize(held);
    }

    /** Goes on from a {@link #snapshot}. */
    public void restore(byte[] snapshot) {
        held = aggregate.format().deserialize(snapshot);
    }

    /** The state behind each of its data views. */
    public List<Aging> states() {
        return states;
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
        } catch (RuntimeException | LinkageError e) {
            throw conversionFailure(e);
        }
    }

    private Object convert(Object accumulator) {
        try {
            return storage == Storage.OBJECT
                    ? accumulator
                    : aggregate.format().toInternal(accumulator, stateViews);
        } catch (RuntimeException | LinkageError e) {
            throw conversionFailure(e);
        }
    }

    private Object finish(Object converted) {
        try {
            return storage.asBytes
                    ? aggregate.format().deserialize(aggregate.format().serialize(converted))
                    : converted;
        } catch (RuntimeException | LinkageError e) {
            throw conversionFailure(e);
        }
    }

    private static FunctionFailure conversionFailure(Throwable e) {
        return new FunctionFailure("Flink's conversion of its accumulator", null, e);
    }
}
