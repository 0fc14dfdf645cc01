package dev.udfkit.testkit.internal.memory;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.function.Abilities;
import dev.udfkit.testkit.internal.function.Aggregate;
import dev.udfkit.testkit.internal.function.Aggregator;
import dev.udfkit.testkit.internal.function.Metrics;
import dev.udfkit.testkit.internal.function.Origin;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.report.Report;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import dev.udfkit.testkit.internal.scenario.Step;
import dev.udfkit.testkit.internal.value.Bag;
import dev.udfkit.testkit.internal.value.Closeness;
import dev.udfkit.testkit.internal.value.PlainValues;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.apache.flink.types.RowKind;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Makes lanes for an aggregate, and knows the right result: a fresh accumulation of the rows. */
public final class AggregateBench extends Workbench {
    private final Aggregate aggregate;
    private Metrics metrics = new Metrics();
    private @Nullable Aggregator shared;
    private @Nullable Abilities abilities;

    public AggregateBench(Aggregate aggregate) {
        super(aggregate.subject(), aggregate.signature());
        this.aggregate = aggregate;
    }

    public Aggregate aggregate() {
        return aggregate;
    }

    /** Goes on with a new instance of the function, and returns the metrics of the one before. */
    @CanIgnoreReturnValue
    public Metrics renew() {
        close();
        Metrics finished = metrics;
        metrics = new Metrics();
        return finished;
    }

    /** Finds out what the function can do, and fails if that is less than the test demands. */
    public void probe(List<Struct> sampleRows) {
        try (Aggregator instance = aggregate.open(Origin.ORIGINAL, new Metrics())) {
            abilities = new Abilities(aggregate, instance, sampleRows, trace());
        }
        abilities.require(subject().name(), settings());
    }

    public Abilities abilities() {
        return requireNonNull(abilities, "probe comes first");
    }

    public Lane lane(String name, Storage storage) {
        return lane(name, storage, shared());
    }

    public Lane lane(String name, Storage storage, Aggregator instance) {
        return new Lane(aggregate, instance, trace(), name, storage, !aggregate.hasValue());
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

    @Override
    public @Nullable Object plainResult(Scenario scenario) {
        return accumulate(scenario.survivingRows(), shared());
    }

    @Override
    public @Nullable Object plainResult(Scenario scenario, Origin origin) {
        try (Aggregator instance = aggregate.open(origin, new Metrics())) {
            return accumulate(scenario.survivingRows(), instance);
        }
    }

    /** The right result for these rows. */
    public @Nullable Object resultOf(List<Struct> rows) {
        return aside(() -> accumulate(rows, shared()));
    }

    /** Throws a {@link Mismatch} unless the result is right for the rows that survive. */
    public void expectResult(Scenario scenario, @Nullable Object actual) {
        expectResult(scenario, scenario, actual);
    }

    /**
     * The same for an accumulator that has seen more rows, whose rounding errors it still holds.
     */
    public void expectResult(Scenario scenario, Scenario history, @Nullable Object actual) {
        List<Struct> rows = scenario.survivingRows();
        Object expected = resultOf(rows);
        if (same(expected, actual, history)) {
            return;
        }
        if (settings().orderSensitive
                && scenario.hasRetractions()
                && SurvivorOrders.anyMatch(
                        scenario, order -> same(resultOf(order), actual, history))) {
            return;
        }
        throw new Mismatch(expected, describe(rows), actual);
    }

    @Override
    public boolean same(@Nullable Object expected, @Nullable Object actual, Scenario scenario) {
        return sameWithoutRounding(expected, actual)
                || (settings().comparison == null
                        && PlainValues.leaves(expected).anyMatch(PlainValues::isFloatingPoint)
                        && new Closeness(aside(() -> Rounding.tolerance(this, scenario)))
                                .matches(expected, actual));
    }

    /** Allows for the last digits only, or asks the test's own comparison. */
    public boolean sameWithoutRounding(@Nullable Object expected, @Nullable Object actual) {
        BiPredicate<Object, Object> comparison = settings().comparison;
        if (comparison == null) {
            return Closeness.TIGHT.matches(expected, actual);
        } else if (expected instanceof Bag && actual instanceof Bag) {
            return Closeness.bagsMatch(
                    (Bag) expected,
                    (Bag) actual,
                    (left, right) -> sameByUser(comparison, left, right));
        }
        return sameByUser(comparison, expected, actual);
    }

    @Override
    public Shape plainShape() {
        return Shape.INSERTS.withAnyNumbers();
    }

    @Override
    public Optional<String> failingExample(Scenario scenario) {
        return aside(() -> ExampleSource.forAggregate(this, scenario));
    }

    @Override
    public void close() {
        Aggregator open = shared;
        shared = null;
        if (open != null) {
            open.close();
        }
    }

    public static String describe(List<Struct> rows) {
        if (rows.isEmpty()) {
            return "no rows remain";
        }
        return "the result for "
                + (rows.size() > 6
                        ? Report.count(rows.size(), "row")
                        : rows.stream().map(Struct::toString).collect(joining(" ")));
    }

    private @Nullable Object accumulate(List<Struct> rows, Aggregator instance) {
        Lane lane = lane("accumulator", Storage.OBJECT, instance);
        for (Struct row : rows) {
            lane.apply(new Step(RowKind.INSERT, row, 0));
        }
        return seen(lane.read());
    }

    private Aggregator shared() {
        if (shared == null) {
            shared = aggregate.open(Origin.COPY, metrics);
        }
        return shared;
    }
}
