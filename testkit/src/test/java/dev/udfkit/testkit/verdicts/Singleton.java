package dev.udfkit.testkit.verdicts;

import java.lang.reflect.Array;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;

/** Right: its type inference leaves the element class in a field. */
public class Singleton extends ScalarFunction {
    private Class<?> element;

    public Object[] eval(Object value) {
        Object[] array = (Object[]) Array.newInstance(element, 1);
        array[0] = value;
        return array;
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .inputTypeStrategy(InputTypeStrategies.sequence(InputTypeStrategies.ANY))
                .outputTypeStrategy(
                        call -> {
                            DataType type = call.getArgumentDataTypes().get(0).nullable();
                            element = type.getConversionClass();
                            return Optional.of(DataTypes.ARRAY(type));
                        })
                .build();
    }
}
