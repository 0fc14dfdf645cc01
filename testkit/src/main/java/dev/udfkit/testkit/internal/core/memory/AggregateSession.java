package dev.udfkit.testkit.internal.core.memory;

import dev.udfkit.testkit.internal.core.function.Abilities;
import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.function.Aggregator;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.LocalContext;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Origin;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Makes accumulations for an aggregate. Its plain result is a fresh accumulation of the rows. */
public final class AggregateSession extends Session<Aggregator> {
    private final Aggregate aggregate;
    private @Nullable Abilities abilities;

    public AggregateSession(Aggregate aggregate, Options options, List<Struct> samples) {
        super(aggregate, options, samples);
        this.aggregate = aggregate;
    }

    public Aggregate aggregate() {
        return aggregate;
    }

    @Override
    public <T extends @Nullable Object> T match(
            Function<CallSession, T> ofCalls,
            Function<AggregateSession, T> ofAggregate,
            Function<ProcessSession, T> ofProcess) {
        return ofAggregate.apply(this);
    }

    public Abilities abilities() {
        if (abilities == null) {
            abilities = budget().unhurried(() -> new Abilities(aggregate, shared(), samples()));
        }
        return abilities;
    }

    @Override
    Aggregator open(Origin origin, LocalContext given) {
        return aggregate.open(origin, given);
    }

    @Override
    public @Nullable Object plain(Scenario scenario, Aggregator instance) {
        Accumulation accumulation = accumulation("accumulator", Storage.OBJECT, instance);
        accumulation.applyAll(scenario.survivors().steps());
        return accumulation.read();
    }

    /** Also takes the rows through {@code merge} and {@code retract}, beside the result. */
    @Override
    public Supplier<@Nullable Object> begin(Scenario scenario, Aggregator instance) {
        try {
            Accumulation other = accumulation("other", Storage.OBJECT, instance);
            other.applyAll(scenario.steps());
            if (aggregate.whyNo("merge").isEmpty()) {
                accumulation("merged", Storage.OBJECT, instance).merge(other);
            }
            if (aggregate.whyNo("retract").isEmpty()) {
                other.apply(new Step(RowKind.DELETE, scenario.steps().get(0).row(), 0));
            }
        } catch (FunctionFailure unsupportedOrKnown) {
            // Other laws judge these methods.
        }
        return super.begin(scenario, instance);
    }

    public Accumulation accumulation(String name, Storage storage) {
        return accumulation(name, storage, shared());
    }

    public Accumulation accumulation(String name, Storage storage, Aggregator instance) {
        // What emitUpdateWithRetract writes is lost only because the accumulator was converted.
        boolean onlyUpdates = !aggregate.hasValue();
        Storage real = onlyUpdates && storage == Storage.OBJECT ? Storage.INLINE : storage;
        return new Accumulation(aggregate, instance, trace(), name, real, onlyUpdates);
    }

    public Accumulation filledAccumulation(String name, Storage storage, List<Step> steps) {
        Accumulation accumulation = accumulation(name, storage);
        accumulation.applyAll(steps);
        return accumulation;
    }

    /**
     * An accumulation as GROUP BY runs it, where {@code emitUpdateWithRetract} wins over {@code
     * emitValue}.
     */
    public Accumulation groupByAccumulation(String name, Storage storage) {
        return new Accumulation(
                aggregate, shared(), trace(), name, storage, aggregate.emitsUpdates());
    }
}
