package dev.udfkit.testkit.internal.laws.upgrade;

import static java.util.stream.Collectors.toList;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.dataview.DataView;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RawType;
import org.apache.flink.table.types.logical.StructuredType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * Lists the fields of a type by path, in words that are the same on every Flink version. Flink
 * restores a savepoint only if the accumulator's list is exactly the same.
 */
final class StateLayout {
    private static final int RAW_DEPTH = 3;

    private final Map<String, String> fields = new LinkedHashMap<>();
    private final Map<String, String> rawFields = new LinkedHashMap<>();

    StateLayout(String name, LogicalType type) {
        add(name, type);
    }

    Map<String, String> fields() {
        return fields;
    }

    /**
     * The Java fields inside RAW values, which Flink does not compare and Kryo reads by position.
     */
    Map<String, String> rawFields() {
        return rawFields;
    }

    /** One line for each difference between two lists. */
    static List<String> differences(Map<String, String> recorded, Map<String, String> current) {
        List<String> differences = new ArrayList<>();
        recorded.forEach(
                (path, type) -> {
                    if (!current.containsKey(path)) {
                        differences.add(path + " is gone; it was " + type);
                    } else if (!type.equals(current.get(path))) {
                        differences.add(
                                path + " was " + type + ", and is now " + current.get(path));
                    }
                });
        current.forEach(
                (path, type) -> {
                    if (!recorded.containsKey(path)) {
                        differences.add(path + " is new, as " + type);
                    }
                });
        if (differences.isEmpty()
                && !List.copyOf(recorded.keySet()).equals(List.copyOf(current.keySet()))) {
            differences.add(
                    "the order was " + recorded.keySet() + ", and is now " + current.keySet());
        }
        return differences;
    }

    private void add(String path, LogicalType type) {
        String nullability = type.isNullable() ? "" : " NOT NULL";
        List<LogicalType> parts = type.getChildren();
        Optional<Class<?>> javaClass =
                type instanceof StructuredType
                        ? ((StructuredType) type).getImplementationClass()
                        : Optional.empty();
        if (javaClass.filter(DataView.class::isAssignableFrom).isPresent()) {
            fields.put(path, javaClass.get().getSimpleName());
            addElements(
                    path,
                    parts.get(0).getChildren().stream()
                            .map(StateLayout::asInOwnState)
                            .collect(toList()));
        } else if (LogicalTypeChecks.isCompositeType(type)) {
            fields.put(path, javaClass.map(Class::getName).orElse("ROW") + nullability);
            List<String> names = LogicalTypeChecks.getFieldNames(type);
            IntStream.range(0, names.size())
                    .forEach(i -> add(path + "." + names.get(i), parts.get(i)));
        } else if (type instanceof RawType) {
            Class<?> rawClass = ((RawType<?>) type).getOriginatingClass();
            fields.put(path, "RAW " + rawClass.getName() + nullability);
            addRawFields(path, rawClass, RAW_DEPTH);
        } else if (parts.isEmpty()) {
            fields.put(
                    path,
                    type.asSerializableString()
                            .replace("VARCHAR(2147483647)", "STRING")
                            .replace("VARBINARY(2147483647)", "BYTES"));
        } else {
            fields.put(path, type.getTypeRoot() + nullability);
            addElements(path, parts);
        }
    }

    private void addElements(String path, List<LogicalType> parts) {
        List<String> names = parts.size() == 1 ? List.of("[element]") : List.of("[key]", "[value]");
        IntStream.range(0, parts.size()).forEach(i -> add(path + names.get(i), parts.get(i)));
    }

    /**
     * A view's keys and values have serializers of their own, which know no nullability or length.
     */
    private static LogicalType asInOwnState(LogicalType type) {
        if (type.is(LogicalTypeFamily.CHARACTER_STRING)) {
            return DataTypes.STRING().getLogicalType();
        }
        return type.is(LogicalTypeFamily.BINARY_STRING)
                ? DataTypes.BYTES().getLogicalType()
                : type.copy(true);
    }

    private void addRawFields(String path, Class<?> type, int depth) {
        if (depth == 0 || type.isEnum() || type.getName().startsWith("java.")) {
            return;
        }
        FieldUtils.getAllFieldsList(type).stream()
                .filter(
                        field ->
                                !Modifier.isStatic(field.getModifiers())
                                        && !Modifier.isTransient(field.getModifiers())
                                        && !field.isSynthetic())
                .sorted(Comparator.comparing(Field::getName))
                .forEach(
                        field -> {
                            rawFields.put(
                                    path + "." + field.getName(), field.getType().getTypeName());
                            addRawFields(path + "." + field.getName(), field.getType(), depth - 1);
                        });
    }
}
