package dev.udfkit.sdk;

import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;

/**
 * A {@link SameTypeScalar} with a second argument. If both have the same class, they are cast to
 * their common type, as for COALESCE, and the result has that type.
 *
 * @param <T> the first argument and the result
 * @param <B> the second argument: {@code T} again, or a class that needs no hint
 */
public abstract class BinarySameTypeScalar<T, B> extends BinaryScalar<T, B, T> {
    @Override
    public final TypeInference getTypeInference(DataTypeFactory types) {
        Class<?> first = SameType.typeArgument(BinarySameTypeScalar.class, getClass(), 0);
        Class<?> second = SameType.typeArgument(BinarySameTypeScalar.class, getClass(), 1);
        if (first == second) {
            SameType common = new SameType(first, InputTypeStrategies.COMMON_ARG);
            return SameType.inference(common, common);
        }
        return SameType.inference(
                new SameType(first, InputTypeStrategies.ANY),
                InputTypeStrategies.explicit(types.createDataType(second)));
    }
}
