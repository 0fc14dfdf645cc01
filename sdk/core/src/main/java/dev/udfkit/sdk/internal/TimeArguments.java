package dev.udfkit.sdk.internal;

import java.util.List;
import java.util.Optional;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategy;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/**
 * Lets Flink 1.20 plan a call with a {@code LocalTime}. Flink declares that as TIME(9), but its
 * planner calls every time a TIME(0), even after a cast, and then finds no result type.
 */
public final class TimeArguments {
    private TimeArguments() {}

    // Flink 1.20 has only the methods that Flink 2 deprecates.
    @SuppressWarnings("deprecation")
    public static TypeInference plannable(TypeInference extracted) {
        List<DataType> declared = extracted.getTypedArguments().orElse(List.of());
        if (declared.stream()
                .noneMatch(
                        type -> type.getLogicalType().is(LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE))) {
            return extracted;
        }
        return Inferences.withArgumentsOf(extracted)
                .accumulatorTypeStrategy(
                        seeing(declared, extracted.getAccumulatorTypeStrategy().orElseThrow()))
                .outputTypeStrategy(seeing(declared, extracted.getOutputTypeStrategy()))
                .build();
    }

    private static TypeStrategy seeing(List<DataType> declared, TypeStrategy strategy) {
        return call -> strategy.inferType(new DeclaredCall(call, declared));
    }

    /** A call whose arguments have been cast to the declared types. */
    private static final class DeclaredCall implements CallContext {
        private final CallContext call;
        private final List<DataType> declared;

        DeclaredCall(CallContext call, List<DataType> declared) {
            this.call = call;
            this.declared = declared;
        }

        @Override
        public List<DataType> getArgumentDataTypes() {
            return declared;
        }

        @Override
        public DataTypeFactory getDataTypeFactory() {
            return call.getDataTypeFactory();
        }

        @Override
        public FunctionDefinition getFunctionDefinition() {
            return call.getFunctionDefinition();
        }

        @Override
        public boolean isArgumentLiteral(int position) {
            return call.isArgumentLiteral(position);
        }

        @Override
        public boolean isArgumentNull(int position) {
            return call.isArgumentNull(position);
        }

        @Override
        public <T> Optional<T> getArgumentValue(int position, Class<T> type) {
            return call.getArgumentValue(position, type);
        }

        @Override
        public String getName() {
            return call.getName();
        }

        @Override
        public Optional<DataType> getOutputDataType() {
            return call.getOutputDataType();
        }

        @Override
        public boolean isGroupedAggregation() {
            return call.isGroupedAggregation();
        }
    }
}
