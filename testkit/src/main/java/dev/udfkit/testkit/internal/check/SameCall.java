package dev.udfkit.testkit.internal.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import dev.udfkit.testkit.internal.core.flink.ScalarArgument;
import dev.udfkit.testkit.internal.core.flink.SqlTypes;
import dev.udfkit.testkit.internal.core.flink.TableArgument;
import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Subject;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.utils.EncodingUtils;
import org.jspecify.annotations.Nullable;

/**
 * Settles one call that both versions of a process table function get: the released one's, with the
 * columns that either reads.
 */
final class SameCall {
    private SameCall() {}

    /**
     * The options under which a version makes that call. The versions have the same number of
     * tables.
     */
    static Options of(Subject version, Subject released, Subject current, Options given) {
        ProcessCall old = released.calls().get(0);
        ProcessCall own = version.calls().get(0);
        UnaryOperator<String> free = column -> freeName(column, old, current.calls().get(0));
        Options options = given.with(Options.COLUMNS, Map.of());
        for (int i = 0; i < own.tables.size(); i++) {
            if (own.tables.get(i).columnsAre != TableArgument.Provenance.DECLARED) {
                options =
                        options.with(
                                Options.COLUMNS,
                                own.tables.get(i).name,
                                columns(
                                        old.tables.get(i),
                                        current.calls().get(0).tables.get(i),
                                        own.tables.get(i),
                                        free));
            }
        }
        if (old.hasSets() && own.hasSets()) {
            options =
                    options.with(
                            Options.KEY,
                            old.tables.stream()
                                    .flatMap(table -> table.key.stream())
                                    .map(free)
                                    .distinct()
                                    .collect(toList()));
        }
        options =
                options.with(
                        Options.TIME_COLUMNS,
                        old.tables.stream()
                                .flatMap(table -> table.time().stream())
                                .map(free)
                                .distinct()
                                .collect(toList()));
        for (int i = 0; i < own.scalars.size(); i++) {
            ScalarArgument scalar = own.scalars.get(i);
            int place = i;
            // One that has only a new name still stands in its place.
            Optional<String> name =
                    old.scalars.stream()
                            .map(other -> other.name)
                            .filter(scalar.name::equals)
                            .findFirst()
                            .or(
                                    () ->
                                            Optional.of(old.scalars)
                                                    .filter(all -> all.size() == own.scalars.size())
                                                    .map(all -> all.get(place).name));
            List<@Nullable Object> values =
                    released.calls().stream()
                            .flatMap(call -> call.scalars.stream())
                            .filter(other -> name.equals(Optional.of(other.name)))
                            .map(other -> asLiteral(other, version.classLoader()))
                            .distinct()
                            .collect(toList());
            if (!values.isEmpty() || scalar.isOptional) {
                options =
                        options.with(
                                Options.NAMED_INPUTS,
                                scalar.name,
                                Input.of(
                                        Input.Form.VALUES,
                                        values.isEmpty()
                                                ? Collections.singletonList(null)
                                                : values));
            }
        }
        return options;
    }

    /**
     * A column that the kit has added makes way for one of that name which the new version reads.
     */
    private static String freeName(String column, ProcessCall released, ProcessCall current) {
        boolean clashes =
                released.tables.stream().anyMatch(table -> table.added.contains(column))
                        && current.tables.stream()
                                .anyMatch(
                                        table ->
                                                table.columnsAre.areFromTheCode()
                                                        && table.columns().contains(column)
                                                        && !table.added.contains(column));
        return clashes ? column + "_" : column;
    }

    /** A column that the two read as different types has each version's own. */
    private static String columns(
            TableArgument released,
            TableArgument current,
            TableArgument own,
            UnaryOperator<String> free) {
        Map<String, DataType> all = new LinkedHashMap<>();
        DataType.getFields(released.type)
                .forEach(field -> all.put(free.apply(field.getName()), field.getDataType()));
        DataType.getFields(current.type).stream()
                .filter(field -> !current.added.contains(field.getName()))
                .forEach(field -> all.putIfAbsent(field.getName(), field.getDataType()));
        DataType.getFields(own.type).stream()
                .filter(field -> !own.added.contains(field.getName()))
                .forEach(field -> all.put(field.getName(), field.getDataType()));
        return all.entrySet().stream()
                .map(
                        column ->
                                EncodingUtils.escapeIdentifier(column.getKey())
                                        + " "
                                        + column.getValue().getLogicalType().asSerializableString())
                .collect(joining(", "));
    }

    private static @Nullable Object asLiteral(ScalarArgument scalar, ClassLoader loader) {
        return scalar.value instanceof String
                ? scalar.value
                : new ConvertedType(SqlTypes.withoutClasses(scalar.type).nullable(), loader)
                        .toJava(scalar.value);
    }
}
