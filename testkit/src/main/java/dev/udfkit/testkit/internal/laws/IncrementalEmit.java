package dev.udfkit.testkit.internal.laws;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Choice;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Bag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The updates of {@code emitUpdateWithRetract} add up to what {@code emitValue} gives. */
public final class IncrementalEmit extends LawCheck<AggregateSession> {
    private static final Choice ON_ROCKSDB = new Choice("on RocksDB", 2);

    IncrementalEmit(AggregateSession session) {
        super(
                session,
                "emits updates that do not add up to its result.",
                "flatAggregate calls emitUpdateWithRetract once after each row, and drops what it writes to the\naccumulator. Note the previous result in accumulate and retract instead.");
    }

    @Override
    Verdict verify(Scenario whole) {
        Scenario scenario = whole.untilEmpty();
        Bag emitted = emitted(scenario, scenario.has(ON_ROCKSDB) ? Storage.ROCKSDB : Storage.HEAP);
        if (session.aggregate().hasValue()) {
            return judge.isResultOf(scenario, emitted);
        } else if (!emitted.strayRetractions().isEmpty()) {
            return Verdict.wrong(
                    Bag.of(emitted.rows()), "only emitted rows can be retracted", emitted);
        }
        // A function that counts on its writes leaves rows standing that it means to retract.
        Bag meant = session.aside(() -> emitted(scenario, Storage.OBJECT));
        return meant.strayRetractions().isEmpty() && meant.rows().size() < emitted.rows().size()
                ? judge.agrees(
                        meant, "if Flink kept what it writes while emitting", emitted, scenario)
                : Verdict.PASSED;
    }

    private Bag emitted(Scenario scenario, Storage storage) {
        Accumulation accumulation = session.groupByAccumulation("accumulator", storage);
        accumulation.applyAll(scenario.steps());
        return (Bag) requireNonNull(accumulation.value());
    }

    /** Such a fault shows in one order of the rows, and not in another. */
    @Override
    List<Scenario> near(Scenario scenario) {
        List<Step> reversed = new ArrayList<>(scenario.asInserts().steps());
        Collections.reverse(reversed);
        return List.of(
                scenario,
                scenario.survivors(),
                scenario.withSteps(reversed),
                Scenario.inserting(session.samples()));
    }

    @Override
    Shape shape() {
        return anyChanges(session).upTo(40).choosing(ON_ROCKSDB);
    }

    @Override
    List<Class<?>> buildsOn() {
        return List.of(
                IndependentGroups.class,
                Retraction.class,
                AccumulatorSerialization.class,
                DataViews.class);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(session.aggregate().emitsUpdates(), "it has no emitUpdateWithRetract method");
    }
}
