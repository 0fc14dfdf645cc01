package dev.udfkit.sdk.internal;

import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.table.types.inference.TypeStrategy;

/** Changes a part of the type inference that Flink has extracted from a class. */
public final class Inferences {
    private Inferences() {}

    public static TypeInference withAccumulator(TypeInference extracted, DataType accumulator) {
        return withAccumulator(extracted, TypeStrategies.explicit(accumulator));
    }

    public static TypeInference withAccumulator(TypeInference extracted, TypeStrategy accumulator) {
        return withArgumentsOf(extracted)
                .accumulatorTypeStrategy(accumulator)
                .outputTypeStrategy(extracted.getOutputTypeStrategy())
                .build();
    }

    // Flink 1.20 has only the methods that Flink 2 deprecates.
    @SuppressWarnings("deprecation")
    static TypeInference.Builder withArgumentsOf(TypeInference extracted) {
        TypeInference.Builder inference =
                TypeInference.newBuilder().inputTypeStrategy(extracted.getInputTypeStrategy());
        extracted.getTypedArguments().ifPresent(inference::typedArguments);
        extracted.getNamedArguments().ifPresent(inference::namedArguments);
        extracted.getOptionalArguments().ifPresent(inference::optionalArguments);
        return inference;
    }
}
