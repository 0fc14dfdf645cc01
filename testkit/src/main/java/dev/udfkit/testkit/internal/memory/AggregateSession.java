package dev.udfkit.testkit.internal.memory;

import dev.udfkit.testkit.internal.function.Abilities;
import dev.udfkit.testkit.internal.function.Aggregate;
import dev.udfkit.testkit.internal.function.Aggregator;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.LocalContext;
import dev.udfkit.testkit.internal.function.Options;
import dev.udfkit.testkit.internal.function.Origin;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Step;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Makes lanes for an aggregate. Its plain result is a fresh accumulation of the rows. */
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

    public Abilities abilities() {
        if (abilities == null) {
            abilities = new Abilities(aggregate, shared(), samples());
        }
        return abilities;
    }

    @Override
    Aggregator open(Origin origin, LocalContext given) {
        return aggregate.open(origin, given);
    }

    @Override
    public @Nullable Object plain(Scenario scenario, Aggregator instance) {
        Lane lane = lane("accumulator", Storage.OBJECT, instance);
        lane.applyAll(scenario.survivors().steps());
        return lane.read();
    }

    /** Also takes the rows through {@code merge} and {@code retract}, beside the result. */
    @Override
    public Supplier<@Nullable Object> begin(Scenario scenario, Aggregator instance) {
        try {
            Lane other = lane("other", Storage.OBJECT, instance);
            other.applyAll(scenario.steps());
            if (aggregate.whyNo("merge").isEmpty()) {
                lane("merged", Storage.OBJECT, instance).merge(other);
            }
            if (aggregate.whyNo("retract").isEmpty()) {
                other.apply(new Step(RowKind.DELETE, scenario.steps().get(0).row(), 0));
            }
        } catch (FunctionFailure unsupportedOrKnown) {
            // Other laws judge these methods.
        }
        return super.begin(scenario, instance);
    }

    public Lane lane(String name, Storage storage) {
        return lane(name, storage, shared());
    }

    public Lane lane(String name, Storage storage, Aggregator instance) {
        // What emitUpdateWithRetract writes is lost only because the accumulator was converted.
        boolean onlyUpdates = !aggregate.hasValue();
        Storage real = onlyUpdates && storage == Storage.OBJECT ? Storage.INLINE : storage;
        return new Lane(aggregate, instance, trace(), name, real, onlyUpdates);
    }

    public Lane filledLane(String name, Storage storage, List<Step> steps) {
        Lane lane = lane(name, storage);
        lane.applyAll(steps);
        return lane;
    }

    /**
     * A lane as GROUP BY runs it, where {@code emitUpdateWithRetract} wins over {@code emitValue}.
     */
    public Lane groupByLane(String name, Storage storage) {
        return new Lane(aggregate, shared(), trace(), name, storage, aggregate.emitsUpdates());
    }
}
