package dev.udfkit.testkit.verdicts;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.ArgumentCount;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.ConstantArgumentCount;
import org.apache.flink.table.types.inference.InputTypeStrategy;
import org.apache.flink.table.types.inference.Signature;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/** Right, with an input strategy that lists no signatures. */
public class BagIsEmpty extends ScalarFunction {
    public Boolean eval(Map<?, Integer> bag) {
        return bag == null || bag.isEmpty();
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        InputTypeStrategy oneBag =
                new InputTypeStrategy() {
                    @Override
                    public ArgumentCount getArgumentCount() {
                        return ConstantArgumentCount.of(1);
                    }

                    @Override
                    public Optional<List<DataType>> inferInputTypes(
                            CallContext call, boolean mustThrow) {
                        List<DataType> given = call.getArgumentDataTypes();
                        return given.get(0).getLogicalType().is(LogicalTypeRoot.MULTISET)
                                ? Optional.of(given)
                                : Optional.empty();
                    }

                    @Override
                    public List<Signature> getExpectedSignatures(FunctionDefinition function) {
                        return null;
                    }
                };
        return TypeInference.newBuilder()
                .inputTypeStrategy(oneBag)
                .outputTypeStrategy(TypeStrategies.explicit(DataTypes.BOOLEAN()))
                .build();
    }
}
