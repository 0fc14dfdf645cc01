package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.memory.TwoPhases;
import dev.udfkit.testkit.internal.core.scenario.Choice;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import java.util.function.UnaryOperator;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** The accumulator survives conversion and serialization after any step. */
public final class AccumulatorSerialization extends StorageLaw {
    /** One option in four only converts it, without serializing it. */
    private static final Choice STORAGE = new Choice("storage", 4);

    AccumulatorSerialization(AggregateSession session) {
        super(
                session,
                "gives another result once Flink has stored its accumulator.",
                "Flink rebuilds the accumulator after every row, even on heap, as\n"
                        + fields(session.signature().accumulator())
                        + ".\nDecimals are rounded, or become NULL if too large. Transient fields are reset. Every Map becomes a\nHashMap and every List an ArrayList. Declare types that hold all that the accumulator needs.",
                STORAGE);
    }

    @Override
    @Nullable Object run(Scenario scenario, UnaryOperator<Storage> storage) {
        Storage chosen =
                storage.apply(scenario.chosen(STORAGE) == 3 ? Storage.INLINE : Storage.SHUFFLED);
        return new TwoPhases(session, chosen, chosen)
                .run(scenario.runs(), false, before -> {})
                .value();
    }

    private static String fields(DataType type) {
        if (!LogicalTypeChecks.isCompositeType(type.getLogicalType())) {
            return type.toString();
        }
        return DataType.getFields(type).stream()
                .map(field -> field.getName() + " " + field.getDataType())
                .collect(joining(", ", "(", ")"));
    }
}
