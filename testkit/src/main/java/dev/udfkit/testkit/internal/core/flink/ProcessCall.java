package dev.udfkit.testkit.internal.core.flink;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * One call of a process table function: its tables and scalar arguments, and where a step of a
 * timeline holds each column.
 *
 * <p>A step is one row, as for any other function. Its first field is the number of a table or
 * names another event, its second is a time, and the columns of all tables follow. A step uses only
 * those of its own table.
 */
public final class ProcessCall implements Serializable {
    public static final int EVENT = 0;

    /** In milliseconds. For {@link #ELAPSE} it is a span. */
    public static final int TIME = 1;

    public static final int FIRST_COLUMN = 2;

    public static final int WATERMARK = -1;
    public static final int RESTORE = -2;
    public static final int ELAPSE = -3;

    /** 2024-01-01, at which generated timelines start. */
    public static final long START = 1_704_067_200_000L;

    private static final long serialVersionUID = 1;

    public final List<TableArgument> tables;
    public final List<ScalarArgument> scalars;

    /** Whether the call has {@code on_time}. */
    public final boolean onTime;

    /** Whether the test has left the key to the kit. */
    public final boolean hasGuessedKey;

    /** The operator as Flink has planned it, serialized. Empty until then. */
    private final byte[] plan;

    public ProcessCall(
            List<TableArgument> tables,
            List<ScalarArgument> scalars,
            boolean onTime,
            boolean hasGuessedKey) {
        this(tables, scalars, onTime, hasGuessedKey, new byte[0]);
    }

    private ProcessCall(
            List<TableArgument> tables,
            List<ScalarArgument> scalars,
            boolean onTime,
            boolean hasGuessedKey,
            byte[] plan) {
        this.tables = List.copyOf(tables);
        this.scalars = List.copyOf(scalars);
        this.onTime = onTime;
        this.hasGuessedKey = hasGuessedKey;
        this.plan = plan;
    }

    public ProcessCall planned(byte[] operator) {
        return new ProcessCall(tables, scalars, onTime, hasGuessedKey, operator);
    }

    public byte[] plan() {
        return plan;
    }

    public boolean hasWatermarks() {
        return tables.stream().allMatch(table -> table.positions.contains(TIME));
    }

    /** Where a step holds the key. Empty with row semantics, and for one global set. */
    public List<Integer> key() {
        return tables.get(0).key.stream().map(tables.get(0)::positionOf).collect(toList());
    }

    public boolean hasSets() {
        return tables.get(0).isASet;
    }

    /** The places of all columns with this name. */
    public Set<Integer> positionsOf(String column) {
        return tables.stream()
                .filter(table -> table.columns().contains(column))
                .map(table -> table.positionOf(column))
                .collect(toCollection(TreeSet::new));
    }

    /** The first column at this place. */
    public Optional<DataTypes.Field> columnAt(int position) {
        return tables.stream()
                .filter(table -> table.positions.contains(position))
                .map(table -> DataType.getFields(table.type).get(table.positions.indexOf(position)))
                .findFirst();
    }

    /** The types of a step's fields. */
    public List<DataType> stepTypes() {
        List<DataType> types =
                new ArrayList<>(List.of(DataTypes.INT().notNull(), DataTypes.BIGINT().notNull()));
        while (columnAt(types.size()).isPresent()) {
            types.add(columnAt(types.size()).orElseThrow().getDataType());
        }
        return types;
    }

    /** Flink puts the keys, or all columns, before the function's own. */
    public int columnsBeforeItsOwn() {
        return tables.stream()
                .mapToInt(table -> table.passesThrough ? table.positions.size() : table.key.size())
                .sum();
    }

    /** Of all fields or types of a result row, those that the function has made. */
    public <T extends @Nullable Object> List<T> ownOf(List<T> all) {
        return all.subList(columnsBeforeItsOwn(), all.size() - (onTime ? 1 : 0));
    }

    /** Whether each scalar argument that it gives has the same value in the other call. */
    public boolean onlyOmitsFrom(ProcessCall other) {
        return IntStream.range(0, scalars.size())
                .allMatch(
                        i ->
                                scalars.get(i).value == null
                                        || Objects.equals(
                                                scalars.get(i).value, other.scalars.get(i).value));
    }

    /** The call as SQL, with each table's columns in place of its name. */
    @Override
    public String toString() {
        return Stream.concat(tables.stream(), scalars.stream())
                .map(Object::toString)
                .collect(joining(", ", "(", ")"));
    }
}
