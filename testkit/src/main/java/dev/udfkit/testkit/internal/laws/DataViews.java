package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.memory.TwoPhases;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Choice;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.text.CallTrace;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Data views give the same results in heap state, in RocksDB and inline. */
public final class DataViews extends StorageLaw {
    private static final Choice ON_HEAP = new Choice("on heap", 2);
    private static final Choice PARTS_IN_STATE = new Choice("parts in state", 2);
    private static final Choice INTO_A_WINDOW = new Choice("into a window", 2);

    private static final String ARRAY_KEYS =
            "On heap a MapView compares arrays by identity, so it never finds an equal key.\nKey it by a String, such as the Base64 of the bytes.";

    DataViews(AggregateSession session) {
        super(
                session,
                "gives another result when its data views are in state.",
                "In streaming plans a view is backed by state. RocksDB hands out copies, in an order of its own.\nPut a changed value back. Do not rely on a map's order, replace a view, fill it in\ncreateAccumulator, or give it a null key or element.",
                ON_HEAP,
                PARTS_IN_STATE,
                INTO_A_WINDOW);
    }

    /** With arrays for keys, it is the Java objects that are wrong. */
    @Override
    Verdict verify(Scenario whole) {
        Verdict verdict = super.verify(whole);
        if (!verdict.fails() || !session.aggregate().format().hasArrayKeys()) {
            return verdict;
        }
        Scenario scenario = observable(session, whole);
        Object byContent =
                session.aside(
                        () ->
                                session.filledAccumulation(
                                                "accumulator", Storage.ROCKSDB, scenario.steps())
                                        .value());
        CallTrace asFound = session.trace();
        session.newTrace();
        Accumulation onHeap =
                session.filledAccumulation("accumulator", Storage.HEAP, scenario.steps());
        onHeap.note("(its views are on heap)");
        Verdict byIdentity =
                judge.agrees(
                        byContent,
                        "in RocksDB, which compares keys by content",
                        onHeap.value(),
                        scenario);
        return Verdict.of(
                byIdentity.fails()
                        ? finding(byIdentity).shownBy(whole, session.trace()).remedy(ARRAY_KEYS)
                        : finding(verdict).shownBy(whole, asFound));
    }

    @Override
    @Nullable Object run(Scenario scenario, UnaryOperator<Storage> storage) {
        Storage state = storage.apply(scenario.has(ON_HEAP) ? Storage.HEAP : Storage.ROCKSDB);
        Storage inline = storage.apply(Storage.INLINE);
        Accumulation total =
                new TwoPhases(session, state, scenario.has(PARTS_IN_STATE) ? state : inline)
                        .run(scenario.runs(), false, before -> {});
        if (scenario.has(INTO_A_WINDOW) && session.abilities().merges()) {
            Accumulation window = session.accumulation("window", inline);
            window.merge(total);
            return window.value();
        }
        total.note(
                state == Storage.HEAP ? "(its views are on heap)" : "(its views are in RocksDB)");
        return total.value();
    }

    @Override
    List<Class<?>> buildsOn() {
        return List.of(IndependentGroups.class, AccumulatorSerialization.class);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(
                session.aggregate().format().hasDataViews(), "the accumulator has no data view");
    }
}
