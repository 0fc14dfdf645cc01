package dev.udfkit.testkit.internal.law;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.scenario.Scenario;
import java.util.function.UnaryOperator;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** The accumulator survives conversion and serialization after any step. */
final class AccumulatorSerialization extends StorageLaw {
    AccumulatorSerialization(AggregateBench bench) {
        super(Law.ACCUMULATOR_SERIALIZATION, bench);
    }

    @Override
    @Nullable Object run(Scenario scenario, UnaryOperator<Storage> storage) {
        Storage chosen =
                storage.apply(scenario.variant() % 4 == 3 ? Storage.INLINE : Storage.SHUFFLED);
        return TwoPhases.run(bench, scenario, chosen, chosen, false).value();
    }

    private static String fields(DataType type) {
        if (!LogicalTypeChecks.isCompositeType(type.getLogicalType())) {
            return type.toString();
        }
        return DataType.getFields(type).stream()
                .map(field -> field.getName() + " " + field.getDataType())
                .collect(joining(", ", "(", ")"));
    }

    @Override
    String headline() {
        return "gives another result once Flink has stored its accumulator.";
    }

    @Override
    String advice() {
        return "Flink rebuilds the accumulator after every row, even on heap, as\n"
                + fields(bench.signature().accumulator())
                + ".\n"
                + "Decimals are rounded, or become NULL if too large. Transient fields are reset. Every Map becomes a\nHashMap and every List an ArrayList. Declare types that hold all that the accumulator needs.";
    }
}
