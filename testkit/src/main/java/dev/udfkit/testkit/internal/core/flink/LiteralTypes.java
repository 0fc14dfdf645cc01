package dev.udfkit.testkit.internal.core.flink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeMerging;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** The SQL type that a column of literals has by itself, for arguments that take any type. */
public final class LiteralTypes {
    private LiteralTypes() {}

    /** A column of NULLs alone counts as STRING. */
    public static DataType of(List<?> column, TypeFactory types) {
        List<Object> present = column.stream().filter(Objects::nonNull).collect(toList());
        if (present.isEmpty()) {
            return DataTypes.STRING();
        }
        Object first = present.get(0);
        if (present.stream().allMatch(Number.class::isInstance)) {
            List<LogicalType> numeric =
                    present.stream().map(number -> numberType(number, types)).collect(toList());
            return TypeConversions.fromLogicalToDataType(
                    LogicalTypeMerging.findCommonType(numeric).orElseThrow());
        } else if (first instanceof Map) {
            return DataTypes.MAP(
                    of(parts(present, Map.class, map -> ((Map<?, ?>) map).keySet()), types),
                    of(parts(present, Map.class, map -> ((Map<?, ?>) map).values()), types));
        } else if (first instanceof Row) {
            return DataTypes.ROW(
                    IntStream.range(0, ((Row) first).getArity())
                            .mapToObj(
                                    i ->
                                            of(
                                                    parts(
                                                            present,
                                                            Row.class,
                                                            row ->
                                                                    Collections.singleton(
                                                                            ((Row) row)
                                                                                    .getField(i))),
                                                    types))
                            .toArray(DataType[]::new));
        } else if (!(first instanceof byte[]) && Literals.elementsOf(first) != null) {
            return DataTypes.ARRAY(
                    of(
                            parts(
                                    present,
                                    first.getClass().isArray()
                                            ? first.getClass()
                                            : Collection.class,
                                    Literals::elementsOf),
                            types));
        }
        try {
            return types.createDataType(first.getClass());
        } catch (ValidationException noSqlType) {
            return types.createRawDataType(first.getClass());
        }
    }

    /** The type of a column that Flink can pass to such a parameter, if the class alone tells. */
    public static @Nullable DataType ofParameter(Class<?> parameter) {
        return TypeConversions.fromClassToDataType(parameter)
                .filter(type -> !parameter.isEnum())
                .map(type -> TypeConversions.fromLogicalToDataType(type.getLogicalType()))
                .orElse(null);
    }

    private static LogicalType numberType(Object number, TypeFactory types) {
        if (number instanceof BigDecimal || number instanceof BigInteger) {
            BigDecimal decimal = new BigDecimal(new BigDecimal(number.toString()).toPlainString());
            return new DecimalType(Math.max(decimal.precision(), decimal.scale()), decimal.scale());
        }
        return types.createDataType(number.getClass()).getLogicalType();
    }

    private static List<?> parts(
            List<Object> values, Class<?> kind, Function<Object, @Nullable Collection<?>> partsOf) {
        return values.stream()
                .filter(kind::isInstance)
                .flatMap(value -> requireNonNull(partsOf.apply(value)).stream())
                .collect(toList());
    }
}
