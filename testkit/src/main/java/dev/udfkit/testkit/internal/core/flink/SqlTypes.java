package dev.udfkit.testkit.internal.core.flink;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.Opaque;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.MultisetType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.logical.utils.LogicalTypeMerging;
import org.apache.flink.table.types.utils.TypeConversions;
import org.jspecify.annotations.Nullable;

/**
 * Compares the types of two versions of a function as a query sees them: without Java classes, and
 * without NOT NULL.
 */
public final class SqlTypes {
    private SqlTypes() {}

    /** The type with a ROW for each POJO, and the default class for each part. */
    public static DataType withoutClasses(DataType type) {
        return TypeConversions.fromLogicalToDataType(plain(type.getLogicalType(), false));
    }

    public static String describe(DataType type) {
        return plain(type.getLogicalType(), true).asSummaryString();
    }

    /**
     * Whether each value of the first type goes into the second without loss. The names of fields
     * do not matter to a cast.
     */
    public static boolean fits(LogicalType narrow, LogicalType wide) {
        List<LogicalType> parts = narrow.getChildren();
        if (!parts.isEmpty() || !wide.getChildren().isEmpty()) {
            return parts.size() == wide.getChildren().size()
                    && IntStream.range(0, parts.size())
                            .allMatch(i -> fits(parts.get(i), wide.getChildren().get(i)));
        } else if (narrow.is(LogicalTypeRoot.RAW) || wide.is(LogicalTypeRoot.RAW)) {
            return narrow.copy(true).asSummaryString().equals(wide.copy(true).asSummaryString());
        }
        return LogicalTypeMerging.findCommonType(List.of(narrow.copy(true), wide.copy(true)))
                .filter(wide.copy(true)::equals)
                .isPresent();
    }

    /**
     * A plain value as one of another type. Numbers are rounded. Throws {@link Misfit} if that
     * takes more.
     */
    public static @Nullable Object cast(@Nullable Object value, LogicalType type) {
        List<LogicalType> parts = type.getChildren();
        if (value == null || value instanceof Opaque || value instanceof Bytes) {
            return value;
        } else if (value instanceof Struct && ((Struct) value).size() == parts.size()) {
            return new Struct(
                    IntStream.range(0, parts.size())
                            .mapToObj(i -> cast(((Struct) value).get(i), parts.get(i)))
                            .collect(toList()));
        } else if (value instanceof List && parts.size() == 1) {
            return ((List<?>) value)
                    .stream().map(element -> cast(element, parts.get(0))).collect(toList());
        } else if (value instanceof Map && !parts.isEmpty()) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            ((Map<?, ?>) value)
                    .forEach(
                            (key, part) ->
                                    map.put(
                                            cast(key, parts.get(0)),
                                            parts.size() == 1 ? part : cast(part, parts.get(1))));
            return map;
        }
        return Literals.rounding(SqlTypes.class.getClassLoader())
                .read(value, TypeConversions.fromLogicalToDataType(type));
    }

    private static LogicalType plain(LogicalType type, boolean nullable) {
        boolean mayBeNull = nullable || type.isNullable();
        LogicalType[] parts =
                type.getChildren().stream()
                        .map(part -> plain(part, nullable))
                        .toArray(LogicalType[]::new);
        switch (type.getTypeRoot()) {
            case ROW:
            case STRUCTURED_TYPE:
                return RowType.of(
                        mayBeNull,
                        parts,
                        LogicalTypeChecks.getFieldNames(type).toArray(String[]::new));
            case ARRAY:
                return new ArrayType(mayBeNull, parts[0]);
            case MULTISET:
                return new MultisetType(mayBeNull, parts[0]);
            case MAP:
                return new MapType(mayBeNull, parts[0], parts[1]);
            default:
                return type.copy(mayBeNull);
        }
    }
}
