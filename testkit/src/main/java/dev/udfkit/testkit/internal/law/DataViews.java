package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Lane;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.scenario.Scenario;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Data views give the same results in heap state, in RocksDB and inline. */
final class DataViews extends StorageLaw {
    DataViews(AggregateBench bench) {
        super(Law.DATA_VIEWS, bench);
    }

    @Override
    @Nullable Object run(Scenario scenario, UnaryOperator<Storage> storage) {
        Choices choices = new Choices(scenario.variant());
        Storage state = storage.apply(choices.oneOf(2) == 0 ? Storage.ROCKSDB : Storage.HEAP);
        Storage inline = storage.apply(Storage.INLINE);
        Lane total =
                TwoPhases.run(
                        bench, scenario, state, choices.oneOf(2) == 0 ? inline : state, false);
        if (choices.oneOf(2) == 1 && bench.abilities().merges()) {
            Lane window = bench.lane("window", inline);
            window.merge(total);
            return window.value();
        }
        total.note(
                state == Storage.HEAP ? "(its views are on heap)" : "(its views are in RocksDB)");
        return total.value();
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(
                bench.aggregate().format().hasDataViews(), "the accumulator has no data view");
    }

    @Override
    String headline() {
        return "gives another result when its data views are in state.";
    }

    @Override
    String advice() {
        return "In streaming plans a view is backed by state. RocksDB hands out copies, in an order of its own.\nPut a changed value back. Do not rely on a map's order, replace a view, fill it in\ncreateAccumulator, or give it a null key or element.";
    }
}
