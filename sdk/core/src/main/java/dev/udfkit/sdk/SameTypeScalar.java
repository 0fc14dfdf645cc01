package dev.udfkit.sdk;

import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;

/**
 * A scalar function whose result has the SQL type of its argument, with its precision, its elements
 * or its fields. At any depth a value can be NULL, and text and bytes lose their length. A time is
 * no time attribute.
 *
 * @param <T> the class of the values, which picks the types: {@code BigDecimal} for every DECIMAL,
 *     {@code List<Object>} for every ARRAY, {@code Row} for every ROW, {@code Object} for all
 */
public abstract class SameTypeScalar<T> extends UnaryScalar<T, T> {
    @Override
    public final TypeInference getTypeInference(DataTypeFactory types) {
        Class<?> accepted = SameType.typeArgument(SameTypeScalar.class, getClass(), 0);
        return SameType.inference(new SameType(accepted, InputTypeStrategies.ANY));
    }
}
