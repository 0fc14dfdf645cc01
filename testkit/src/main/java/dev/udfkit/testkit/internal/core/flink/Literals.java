package dev.udfkit.testkit.internal.core.flink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.value.Bytes;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.java.tuple.Tuple;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a test author writes, such as {@code 10} for a BIGINT or {@code "2024-01-31"} for a
 * DATE, as a plain value. A literal that would lose anything is a {@link Misfit}.
 */
public final class Literals {
    private final ClassLoader classLoader;
    private final boolean rounds;

    private Literals(ClassLoader classLoader, boolean rounds) {
        this.classLoader = classLoader;
        this.rounds = rounds;
    }

    public static Literals exact(ClassLoader classLoader) {
        return new Literals(classLoader, false);
    }

    /** For computed values, whose numbers are rounded as Flink rounds a function's result. */
    public static Literals rounding(ClassLoader classLoader) {
        return new Literals(classLoader, true);
    }

    public @Nullable Object read(@Nullable Object literal, DataType type) {
        LogicalType logical = type.getLogicalType();
        if (literal == null && logical.isNullable()) {
            return null;
        }
        try {
            Object plain = literal == null ? null : readPresent(literal, type);
            if (plain == null && literal != null && type.getConversionClass().isInstance(literal)) {
                plain = new ConvertedType(type, classLoader).fromJava(literal);
            }
            if (plain == null) {
                throw Misfit.of(literal, logical);
            }
            return plain;
        } catch (ArithmeticException | NumberFormatException | DateTimeException e) {
            throw Misfit.of(literal, logical);
        }
    }

    /** An event time. One without a zone is in UTC. */
    public long millis(Object time) {
        boolean hasZone = time instanceof Instant || time.toString().endsWith("Z");
        Object read =
                requireNonNull(
                        read(time, hasZone ? DataTypes.TIMESTAMP_LTZ(3) : DataTypes.TIMESTAMP(3)));
        return (hasZone ? (Instant) read : ((LocalDateTime) read).toInstant(ZoneOffset.UTC))
                .toEpochMilli();
    }

    public Struct readRow(List<?> literals, List<DataType> types) {
        if (literals.size() != types.size()) {
            throw new Misfit(
                    "("
                            + ValueText.join(literals)
                            + ") has "
                            + literals.size()
                            + " values where "
                            + types.size()
                            + " are needed"
                            + (literals.size() > types.size() && types.size() >= 3
                                    ? "; Java spreads an Object[] in third place unless it is cast to Object"
                                    : ""));
        }
        List<@Nullable Object> fields = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            fields.add(read(literals.get(i), types.get(i)));
        }
        return new Struct(fields);
    }

    /** Null if the literal is none of the forms known for the type. */
    private @Nullable Object readPresent(Object literal, DataType type) {
        LogicalType logical = type.getLogicalType();
        switch (logical.getTypeRoot()) {
            case BOOLEAN:
                return literal instanceof Boolean ? literal : null;
            case CHAR:
            case VARCHAR:
                return literal instanceof CharSequence || literal instanceof Character
                        ? literal.toString()
                        : null;
            case BINARY:
            case VARBINARY:
                return literal instanceof byte[] ? new Bytes((byte[]) literal) : null;
            case ARRAY:
                return array(literal, type.getChildren().get(0));
            case MAP:
                return map(literal, type.getChildren().get(0), type.getChildren().get(1));
            case MULTISET:
                return map(literal, type.getChildren().get(0), DataTypes.INT().notNull());
            case ROW:
            case STRUCTURED_TYPE:
                return row(literal, type);
            default:
                if (logical.is(LogicalTypeFamily.NUMERIC)) {
                    return literal instanceof Number ? number((Number) literal, logical) : null;
                }
                return TimeLiterals.read(literal, logical);
        }
    }

    private @Nullable Object number(Number number, LogicalType type) {
        switch (type.getTypeRoot()) {
            case DOUBLE:
                return keeping(number, Double.valueOf(number.toString()));
            case FLOAT:
                return keeping(number, Float.valueOf(number.toString()));
            case TINYINT:
                return exactly(number).byteValueExact();
            case SMALLINT:
                return exactly(number).shortValueExact();
            case INTEGER:
                return exactly(number).intValueExact();
            case BIGINT:
                return exactly(number).longValueExact();
            default:
                DecimalType decimal = (DecimalType) type;
                BigDecimal scaled =
                        exactly(number)
                                .setScale(
                                        decimal.getScale(),
                                        rounds ? RoundingMode.HALF_UP : RoundingMode.UNNECESSARY);
                return scaled.precision() <= decimal.getPrecision() ? scaled : null;
        }
    }

    /** The nearest floating-point number will do if it is the literal, or prints as it. */
    private @Nullable Number keeping(Number literal, Number nearest) {
        if (!Double.isFinite(nearest.doubleValue())) {
            return literal.toString().equals(nearest.toString()) ? nearest : null;
        }
        boolean same =
                rounds
                        || (literal instanceof Double && literal.equals(nearest.doubleValue()))
                        || exactly(literal).compareTo(exactly(nearest)) == 0
                        || exactly(literal).compareTo(new BigDecimal(nearest.doubleValue())) == 0;
        return same ? nearest : null;
    }

    private static BigDecimal exactly(Number number) {
        return new BigDecimal(number.toString());
    }

    private @Nullable Object array(Object literal, DataType elementType) {
        List<?> elements = elementsOf(literal);
        return elements == null
                ? null
                : readRow(elements, Collections.nCopies(elements.size(), elementType)).fields();
    }

    private @Nullable Object map(Object literal, DataType keyType, DataType valueType) {
        if (!(literal instanceof Map)) {
            return null;
        }
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        ((Map<?, ?>) literal)
                .forEach((key, value) -> map.put(read(key, keyType), read(value, valueType)));
        return Collections.unmodifiableMap(map);
    }

    private @Nullable Object row(Object literal, DataType type) {
        List<@Nullable Object> fields = new ArrayList<>();
        if (literal instanceof Row) {
            Row row = (Row) literal;
            if (row.getFieldNames(false) == null) {
                IntStream.range(0, row.getArity()).forEach(i -> fields.add(row.getField(i)));
            } else {
                DataType.getFieldNames(type).forEach(name -> fields.add(row.getField(name)));
            }
        } else if (literal instanceof Tuple) {
            Tuple tuple = (Tuple) literal;
            IntStream.range(0, tuple.getArity()).forEach(i -> fields.add(tuple.getField(i)));
        } else if (type.getChildren().size() == 1
                && !type.getConversionClass().isInstance(literal)) {
            fields.add(literal);
        } else {
            return null;
        }
        return readRow(fields, type.getChildren());
    }

    /** The elements of a collection or of any array, otherwise null. */
    static @Nullable List<?> elementsOf(Object literal) {
        if (literal instanceof Collection) {
            return new ArrayList<>((Collection<?>) literal);
        } else if (literal.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(literal))
                    .mapToObj(i -> Array.get(literal, i))
                    .collect(toList());
        }
        return null;
    }
}
