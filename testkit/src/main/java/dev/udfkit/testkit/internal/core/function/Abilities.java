package dev.udfkit.testkit.internal.core.function;

import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Whether an aggregate can retract and merge, and if not, why. */
public final class Abilities {
    private final Optional<String> whyNoRetract;
    private final Optional<String> whyNoMerge;

    /**
     * A declared method may still say that it is unsupported, which only a call reveals.
     *
     * @param rows sample arguments, of which the first that the function takes is used
     */
    public Abilities(Aggregate aggregate, Aggregator instance, List<Struct> rows) {
        Consumer<Struct> retract =
                row -> {
                    Object accumulator = instance.createAccumulator();
                    instance.accumulate(accumulator, row, aggregate.arguments("accumulate", row));
                    instance.retract(accumulator, row, aggregate.arguments("retract", row));
                };
        Consumer<Struct> merge =
                row ->
                        instance.merge(
                                instance.createAccumulator(),
                                List.of(instance.createAccumulator()));
        whyNoRetract = aggregate.whyNo("retract").or(() -> unsupported(rows, "retract", retract));
        if (!aggregate.hasValue()) {
            whyNoMerge =
                    Optional.of(
                            "Flink never merges a function that has only emitUpdateWithRetract");
        } else {
            // In SQL a merge that throws is a fault: declaring it makes Flink plan two phases.
            whyNoMerge =
                    aggregate.isSql()
                            ? aggregate.whyNo("merge")
                            : unsupported(rows, "merge", merge);
        }
    }

    public boolean retracts() {
        return whyNoRetract.isEmpty();
    }

    public boolean merges() {
        return whyNoMerge.isEmpty();
    }

    public Optional<String> whyNoRetract() {
        return whyNoRetract;
    }

    public Optional<String> whyNoMerge() {
        return whyNoMerge;
    }

    private static Optional<String> unsupported(
            List<Struct> rows, String method, Consumer<Struct> call) {
        for (Struct row : rows) {
            try {
                call.accept(row);
                break;
            } catch (FunctionFailure failure) {
                if (failure.method().equals(method)) {
                    return Optional.of("its " + method + " method says that it is unsupported")
                            .filter(reason -> failure.saysUnsupported());
                } else if (failure.fillsTheHeap()) {
                    break;
                }
            }
        }
        return Optional.empty();
    }
}
