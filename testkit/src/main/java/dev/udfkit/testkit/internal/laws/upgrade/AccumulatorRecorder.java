package dev.udfkit.testkit.internal.laws.upgrade;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Stores the accumulator of a SQL aggregate as Flink serializes it, with its views inside. */
final class AccumulatorRecorder extends Recorder {
    static final String ACCUMULATE = "accumulate";
    static final String RETRACT = "retract";

    private final AggregateSession aggregates;

    AccumulatorRecorder(AggregateSession session) {
        super(session);
        this.aggregates = session;
    }

    @Override
    Map<String, LogicalType> stateTypes() {
        return Map.of("accumulator", session.signature().accumulator().getLogicalType());
    }

    @Override
    boolean needsTheSameFields() {
        return true;
    }

    @Override
    Scenario usable(Scenario scenario) {
        return scenario;
    }

    @Override
    byte[] store(List<Step> steps) {
        return aggregates.filledAccumulation("accumulator", Storage.INLINE, steps).snapshot();
    }

    @Override
    @Nullable Object goOn(byte[] state, List<Step> steps, boolean onRocksDb) {
        Accumulation accumulation = aggregates.accumulation("accumulator", Storage.INLINE);
        try {
            accumulation.restore(state);
        } catch (RuntimeException | LinkageError e) {
            throw e instanceof FunctionFailure
                    ? (FunctionFailure) e
                    : new FunctionFailure("the restore", null, e);
        }
        accumulation.applyAll(
                steps.stream()
                        .filter(step -> step.adds() || aggregates.abilities().retracts())
                        .collect(toList()));
        return accumulation.value();
    }

    @Override
    Map<String, List<Step>> sequels(List<Step> before, List<Step> after) {
        Map<String, List<Step>> sequels = new LinkedHashMap<>();
        sequels.put(RESTORED, List.of());
        sequels.put(ACCUMULATE, before.subList(0, 1));
        if (aggregates.abilities().retracts()) {
            sequels.put(RETRACT, List.of(new Step(RowKind.DELETE, before.get(0).row(), 0)));
        }
        if (!after.isEmpty()) {
            sequels.put(MORE_ROWS, after);
        }
        return sequels;
    }
}
