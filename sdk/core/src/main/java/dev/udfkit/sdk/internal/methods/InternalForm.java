package dev.udfkit.sdk.internal.methods;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.temporal.ChronoField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * Converts the result of an async scalar function to Flink's internal classes. Flink would hand it
 * to a converter without looking for null, and so crash on a NULL row, array, decimal or date.
 */
public final class InternalForm<T> {
    private final LogicalType type;
    private final Class<T> internalClass;

    private InternalForm(LogicalType type, Class<T> internalClass) {
        this.type = type;
        this.internalClass = internalClass;
    }

    public static <T> InternalForm<T> of(String type, Class<T> internalClass) {
        return new InternalForm<>(
                LogicalTypeParser.parse(type, InternalForm.class.getClassLoader()), internalClass);
    }

    /** Takes a value of the type's default class that {@link ResultColumn} has accepted. */
    public @Nullable T convert(@Nullable Object value) {
        return internalClass.cast(convert(value, type));
    }

    private static @Nullable Object convert(@Nullable Object value, LogicalType type) {
        if (value == null) {
            return null;
        }
        switch (type.getTypeRoot()) {
            case CHAR:
            case VARCHAR:
                return StringData.fromString((String) value);
            case DECIMAL:
                DecimalType decimal = (DecimalType) type;
                return DecimalData.fromBigDecimal(
                        (BigDecimal) value, decimal.getPrecision(), decimal.getScale());
            case DATE:
                return Math.toIntExact(((LocalDate) value).toEpochDay());
            case TIME_WITHOUT_TIME_ZONE:
                return ((LocalTime) value).get(ChronoField.MILLI_OF_DAY);
            case TIMESTAMP_WITHOUT_TIME_ZONE:
                return TimestampData.fromLocalDateTime((LocalDateTime) value);
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE:
                return TimestampData.fromInstant((Instant) value);
            case INTERVAL_YEAR_MONTH:
                return Math.toIntExact(((Period) value).toTotalMonths());
            case INTERVAL_DAY_TIME:
                return ((Duration) value).toMillis();
            case ARRAY:
                return convertArray((Object[]) value, type.getChildren().get(0));
            case MAP:
            case MULTISET:
                return convertMap((Map<?, ?>) value, type.getChildren());
            case ROW:
                return convertRow((Row) value, (RowType) type);
            default:
                return value;
        }
    }

    private static GenericArrayData convertArray(Object[] elements, LogicalType type) {
        // Flink casts the array to one of the elements' class.
        Object[] converted =
                (Object[])
                        Array.newInstance(
                                LogicalTypeUtils.toInternalConversionClass(type), elements.length);
        for (int i = 0; i < elements.length; i++) {
            converted[i] = convert(elements[i], type);
        }
        return new GenericArrayData(converted);
    }

    /** A MULTISET has no type for its values, which are counts. */
    private static GenericMapData convertMap(Map<?, ?> map, List<LogicalType> types) {
        Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
        map.forEach(
                (key, value) ->
                        converted.put(
                                convert(key, types.get(0)),
                                types.size() == 1 ? value : convert(value, types.get(1))));
        return new GenericMapData(converted);
    }

    private static GenericRowData convertRow(Row row, RowType type) {
        List<String> names = type.getFieldNames();
        GenericRowData converted = new GenericRowData(names.size());
        for (int i = 0; i < names.size(); i++) {
            converted.setField(i, convert(RowFields.get(row, names, i), type.getTypeAt(i)));
        }
        return converted;
    }
}
