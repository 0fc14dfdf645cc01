package dev.udfkit.testkit.internal.function;

import dev.udfkit.testkit.internal.flink.Signature;
import dev.udfkit.testkit.internal.report.Trace;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whether an aggregate can retract and merge, and if not, why. */
public final class Abilities {
    private final @Nullable String cannotRetract;
    private final @Nullable String cannotMerge;

    /**
     * A declared method may still say that it is unsupported, which only a call reveals.
     *
     * @param rows sample arguments, of which the first that the function takes is used
     */
    public Abilities(Aggregate aggregate, Aggregator instance, List<Struct> rows, Trace trace) {
        Signature signature = aggregate.signature();
        if (!aggregate.declares("retract")) {
            cannotRetract =
                    aggregate.isSql()
                            ? "it has no retract method"
                            : "DataStream has no retractions";
        } else if (unsupported(
                rows,
                "retract",
                row -> {
                    trace.add("accumulator", "accumulate", row);
                    Object accumulator =
                            instance.accumulate(
                                    instance.createAccumulator(), row, signature.toJava(row));
                    trace.add("accumulator", "retract", row);
                    instance.retract(accumulator, row, signature.toJava(row));
                })) {
            cannotRetract = "its retract method says that it is unsupported";
        } else {
            cannotRetract = null;
        }
        // In SQL a merge that throws is a fault: declaring it makes Flink plan two phases.
        if (!aggregate.declares("merge")) {
            cannotMerge = "it has no merge method";
        } else if (!aggregate.hasValue()) {
            cannotMerge = "Flink never merges a function that has only emitUpdateWithRetract";
        } else if (!aggregate.isSql()
                && unsupported(
                        rows,
                        "merge",
                        row ->
                                instance.merge(
                                        instance.createAccumulator(),
                                        List.of(instance.createAccumulator())))) {
            cannotMerge = "its merge method says that it is unsupported";
        } else {
            cannotMerge = null;
        }
    }

    public boolean retracts() {
        return cannotRetract == null;
    }

    public boolean merges() {
        return cannotMerge == null;
    }

    public Optional<String> whyNoRetract() {
        return Optional.ofNullable(cannotRetract);
    }

    public Optional<String> whyNoMerge() {
        return Optional.ofNullable(cannotMerge);
    }

    /** Fails if the test demands an ability that is missing. */
    public void require(String name, Settings settings) {
        if (settings.mustRetract && !retracts()) {
            throw new AssertionError(name + " must retract, but " + cannotRetract + ".");
        }
        if (settings.mustMerge && !merges()) {
            throw new AssertionError(name + " must merge, but " + cannotMerge + ".");
        }
    }

    private static boolean unsupported(List<Struct> rows, String method, Consumer<Struct> call) {
        for (Struct row : rows) {
            try {
                call.accept(row);
                return false;
            } catch (FunctionFailure failure) {
                if (failure.method().equals(method)) {
                    return failure.saysUnsupported();
                }
            }
        }
        return false;
    }
}
