package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.internal.HookHints;
import dev.udfkit.sdk.internal.Inferences;
import dev.udfkit.sdk.internal.TimeArguments;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.TypeInference;
import org.jspecify.annotations.Nullable;

/** What the two base classes do alike. Flink gives them no superclass that they could share. */
final class Tallying implements Serializable {
    private static final long serialVersionUID = 1L;

    final Declarations declarations;
    private transient @Nullable DerivedRetract retraction;

    Tallying(Class<?> function) {
        HookHints.refuse(function);
        this.declarations = new Declarations(function);
    }

    Layout layout() {
        return declarations.layout();
    }

    /** Every type inference asks for this, so it also refuses what could not be retracted. */
    DataType accumulatorType(Object function, DataTypeFactory types) {
        Overloads.of(function.getClass()).refuseAmbiguous();
        return types.createDataType(layout().newAccumulator().getClass());
    }

    /** Only a function that needs a data view gets one. */
    TypeInference inference(Object function, TypeInference extracted, DataTypeFactory types) {
        DataType accumulator = accumulatorType(function, types);
        Overloads overloads = Overloads.of(function.getClass());
        return TimeArguments.plannable(
                Inferences.withAccumulator(
                        extracted,
                        call -> {
                            overloads.refuseAmbiguous(call.getArgumentDataTypes());
                            return Optional.of(accumulator);
                        }));
    }

    void retract(
            Object function,
            TallyAccumulator accumulator,
            @Nullable Object @Nullable [] arguments) {
        if (retraction == null) {
            retraction = new DerivedRetract(function);
        }
        retraction.retract(accumulator, arguments);
    }

    /**
     * Computes a result from one consistent state. If a page turns out to have expired, then what
     * the computation had seen is out of date, and it starts over.
     *
     * @param function passed to the computation, which would otherwise be made for every row
     */
    <F, R> @Nullable R read(
            F function,
            TallyAccumulator accumulator,
            BiFunction<F, Tallies, @Nullable R> computation) {
        // A restore that cannot work fails here, whatever the computation reads.
        accumulator.cells(layout());
        accumulator.reading = true;
        try {
            while (true) {
                int expiries = accumulator.expiries();
                try {
                    R result = computation.apply(function, accumulator);
                    if (accumulator.expiries() == expiries) {
                        return result;
                    }
                } catch (RuntimeException e) {
                    if (accumulator.expiries() == expiries) {
                        throw e;
                    }
                }
            }
        } finally {
            accumulator.reading = false;
        }
    }
}
