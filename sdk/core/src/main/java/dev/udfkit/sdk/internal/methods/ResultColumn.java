package dev.udfkit.sdk.internal.methods;

import static org.apache.flink.table.types.logical.utils.LogicalTypeChecks.getLength;

import dev.udfkit.sdk.internal.UnfitValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a result that its SQL type cannot hold. Flink would silently turn a DECIMAL that
 * overflows into NULL, wrap a far date around, and cut a long text in some plans only.
 */
public final class ResultColumn {
    /** Flink keeps a timestamp or a duration as a long of milliseconds. */
    private static final long MAX_EPOCH_SECOND = Long.MAX_VALUE / 1000 - 1;

    private final LogicalType type;
    private final LogicalTypeRoot root;
    private final Class<?> fieldClass;
    private final String place;
    private final List<String> fieldNames;
    private final List<ResultColumn> parts = new ArrayList<>();

    private ResultColumn(LogicalType type, String place) {
        this.type = type;
        this.root = type.getTypeRoot();
        this.fieldClass =
                type.is(LogicalTypeFamily.PREDEFINED) ? type.getDefaultConversion() : Object.class;
        this.place = place;
        this.fieldNames = type instanceof RowType ? ((RowType) type).getFieldNames() : List.of();
        for (LogicalType child : type.getChildren()) {
            String part =
                    fieldNames.isEmpty()
                            ? "an element"
                            : "the field '" + fieldNames.get(parts.size()) + "'";
            parts.add(new ResultColumn(child, part + " of " + place));
        }
    }

    public static ResultColumn of(String type) {
        return new ResultColumn(
                LogicalTypeParser.parse(type, ResultColumn.class.getClassLoader()), "the result");
    }

    /** Returns the value, or throws an {@link UnfitValueException}. */
    public <T> @Nullable T check(@Nullable T value) {
        if (value == null ? !type.isNullable() : !holds(value)) {
            throw new UnfitValueException(place + " does not fit " + type + ".");
        }
        return value;
    }

    /** A class other than the type's default one is Flink's own, or is left to Flink. */
    private boolean holds(Object value) {
        switch (root) {
            case DECIMAL:
                return !(value instanceof BigDecimal) || holdsDecimal((BigDecimal) value);
            case CHAR:
            case VARCHAR:
                return !(value instanceof String) || holdsText((String) value);
            case BINARY:
            case VARBINARY:
                return ((byte[]) value).length <= getLength(type);
            case DATE:
                return !(value instanceof LocalDate)
                        || Math.abs(((LocalDate) value).toEpochDay()) <= Integer.MAX_VALUE;
            case TIMESTAMP_WITHOUT_TIME_ZONE:
                return !(value instanceof LocalDateTime)
                        || holdsSecond(((LocalDateTime) value).toEpochSecond(ZoneOffset.UTC));
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE:
                return !(value instanceof Instant)
                        || holdsSecond(((Instant) value).getEpochSecond());
            case INTERVAL_YEAR_MONTH:
                return !(value instanceof Period)
                        || Math.abs(((Period) value).toTotalMonths()) <= Integer.MAX_VALUE;
            case INTERVAL_DAY_TIME:
                return !(value instanceof Duration) || holdsSecond(((Duration) value).toSeconds());
            case ARRAY:
                checkElements(value instanceof Object[] ? Arrays.asList((Object[]) value) : value);
                return true;
            case MAP:
            case MULTISET:
                if (value instanceof Map) {
                    checkEntries((Map<?, ?>) value);
                }
                return true;
            case ROW:
                return !(value instanceof Row) || holdsRow((Row) value);
            default:
                return true;
        }
    }

    private boolean holdsDecimal(BigDecimal value) {
        DecimalType decimal = (DecimalType) type;
        long spareDigits =
                (decimal.getPrecision() - decimal.getScale())
                        - ((long) value.precision() - value.scale());
        if (spareDigits != 0) {
            return spareDigits > 0 || value.signum() == 0;
        }
        // Rounding can carry into one more digit.
        return value.setScale(decimal.getScale(), RoundingMode.HALF_UP).precision()
                <= decimal.getPrecision();
    }

    private boolean holdsText(String text) {
        int length = getLength(type);
        return text.length() <= length || text.codePointCount(0, text.length()) <= length;
    }

    private static boolean holdsSecond(long epochSecond) {
        return Math.abs(epochSecond) <= MAX_EPOCH_SECOND;
    }

    private void checkElements(Object array) {
        if (array instanceof List) {
            ((List<?>) array).forEach(parts.get(0)::check);
        }
    }

    private void checkEntries(Map<?, ?> map) {
        map.keySet().forEach(parts.get(0)::check);
        if (root == LogicalTypeRoot.MAP) {
            map.values().forEach(parts.get(1)::check);
        }
    }

    private boolean holdsRow(Row row) {
        if (!RowFields.match(row, fieldNames)) {
            return false;
        }
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).checkField(RowFields.get(row, fieldNames, i));
        }
        return true;
    }

    /** A {@link Row} takes any object, so Java has not checked its class. */
    private void checkField(@Nullable Object value) {
        if (value != null && !fieldClass.isInstance(value)) {
            throw new UnfitValueException(
                    place
                            + " is a "
                            + value.getClass().getName()
                            + ", but "
                            + type
                            + " needs a "
                            + fieldClass.getName()
                            + ".");
        }
        check(value);
    }
}
