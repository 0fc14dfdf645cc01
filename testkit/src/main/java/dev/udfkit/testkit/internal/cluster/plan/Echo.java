package dev.udfkit.testkit.internal.cluster.plan;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.jspecify.annotations.Nullable;

/** Gives one known value, to show what Flink's planner does to it when it folds a call. */
public final class Echo extends ScalarFunction {
    private final DataType type;
    private final byte[] value;

    Echo(ConvertedType type, @Nullable Object plain) {
        this.type =
                type.dataType().getConversionClass().isPrimitive()
                        ? type.dataType()
                        : type.dataType().nullable();
        this.value = type.serialize(plain);
    }

    public @Nullable Object eval() {
        ConvertedType converter =
                new ConvertedType(type, Thread.currentThread().getContextClassLoader());
        return converter.toJava(converter.deserialize(value));
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder().outputTypeStrategy(TypeStrategies.explicit(type)).build();
    }
}
