package dev.udfkit.sdk.internal.methods;

import dev.udfkit.sdk.internal.ResultTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.UnresolvedUserDefinedType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.logical.utils.LogicalTypeMerging;

/**
 * What the type variables of a signature stand for in one call.
 *
 * <p>An ARRAY that has a variable in it, or that is in one, is a {@code List} in Java. Generated
 * code could not create an array of the class that Flink would cast it to.
 */
final class TypeVariables {
    private final Map<String, DataType> types = new HashMap<>();

    private TypeVariables() {}

    /** Gives each variable the common type of the places where it stands, as COALESCE would. */
    static Optional<TypeVariables> infer(
            List<LogicalType> parameters,
            List<LogicalType> arguments,
            Map<String, List<Class<?>>> bounds) {
        Map<String, List<LogicalType>> candidates = new HashMap<>();
        collect(parameters, arguments, candidates);
        TypeVariables variables = new TypeVariables();
        candidates.forEach(
                (name, found) ->
                        common(found)
                                .map(type -> variables.withLists(ResultTypes.like(type)))
                                .filter(
                                        type ->
                                                isWithin(
                                                        type, bounds.getOrDefault(name, List.of())))
                                .ifPresent(type -> variables.types.put(name, type)));
        return variables.types.size() == candidates.size()
                ? Optional.of(variables)
                : Optional.empty();
    }

    /** Notes every variable, also one for which the arguments have only NULL or nothing. */
    private static void collect(
            List<LogicalType> declared,
            List<LogicalType> given,
            Map<String, List<LogicalType>> candidates) {
        for (int i = 0; i < declared.size(); i++) {
            LogicalType type = declared.get(i);
            boolean isGiven = i < given.size() && !given.get(i).is(LogicalTypeRoot.NULL);
            if (type instanceof UnresolvedUserDefinedType) {
                List<LogicalType> found =
                        candidates.computeIfAbsent(nameOf(type), any -> new ArrayList<>());
                if (isGiven) {
                    found.add(given.get(i));
                }
            } else {
                collect(
                        type.getChildren(),
                        isGiven ? given.get(i).getChildren() : List.of(),
                        candidates);
            }
        }
    }

    private static Optional<LogicalType> common(List<LogicalType> found) {
        List<LogicalType> distinct =
                found.stream().map(ResultTypes::like).distinct().collect(Collectors.toList());
        return distinct.size() > 1
                ? LogicalTypeMerging.findCommonType(distinct)
                : distinct.stream().findFirst();
    }

    private static boolean isWithin(DataType type, List<Class<?>> bounds) {
        return bounds.stream().allMatch(bound -> bound.isAssignableFrom(type.getConversionClass()));
    }

    /** Fills the variables into a declared type. */
    DataType resolve(LogicalType declared) {
        return LogicalTypeChecks.hasNested(declared, UnresolvedUserDefinedType.class::isInstance)
                ? rebuild(declared, this::resolve)
                : DataTypes.of(declared);
    }

    private DataType withLists(LogicalType type) {
        return rebuild(type, this::withLists);
    }

    private DataType rebuild(LogicalType type, Function<LogicalType, DataType> ofPart) {
        if (type instanceof UnresolvedUserDefinedType) {
            return Objects.requireNonNull(types.get(nameOf(type)));
        }
        List<LogicalType> parts = type.getChildren();
        DataType rebuilt;
        switch (type.getTypeRoot()) {
            case ARRAY:
                rebuilt = DataTypes.ARRAY(ofPart.apply(parts.get(0))).bridgedTo(List.class);
                break;
            case MAP:
                rebuilt = DataTypes.MAP(ofPart.apply(parts.get(0)), ofPart.apply(parts.get(1)));
                break;
            case ROW:
                rebuilt =
                        DataTypes.ROW(
                                ((RowType) type)
                                        .getFields().stream()
                                                .map(
                                                        field ->
                                                                DataTypes.FIELD(
                                                                        field.getName(),
                                                                        ofPart.apply(
                                                                                field.getType())))
                                                .collect(Collectors.toList()));
                break;
            default:
                rebuilt = DataTypes.of(type);
        }
        return type.isNullable() ? rebuilt : rebuilt.notNull();
    }

    private static String nameOf(LogicalType variable) {
        return ((UnresolvedUserDefinedType) variable).getUnresolvedIdentifier().getObjectName();
    }
}
