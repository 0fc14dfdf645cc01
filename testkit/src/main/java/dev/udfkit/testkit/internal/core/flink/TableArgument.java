package dev.udfkit.testkit.internal.core.flink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.core.value.Struct;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.StaticArgument;
import org.apache.flink.table.types.inference.StaticArgumentTrait;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.table.utils.EncodingUtils;
import org.jspecify.annotations.Nullable;

/** One table of a {@link ProcessCall}. */
public final class TableArgument implements Serializable {
    private static final long serialVersionUID = 1;

    public final String name;
    public final DataType type;

    /** For each column, its place in a step. */
    public final List<Integer> positions;

    /** The columns of PARTITION BY. */
    public final List<String> key;

    /** The columns that the kit has added, of which the function knows nothing. */
    public final Set<String> added;

    public final boolean isASet;
    public final boolean takesUpdates;
    public final boolean passesThrough;
    public final Provenance columnsAre;

    /** Whether the function declares its time column with more digits than a time attribute has. */
    public final boolean declaresTooFineATime;

    /** Where the columns come from. */
    public enum Provenance {
        DECLARED,
        GIVEN,
        /** The code names each one that it reads, and its class. */
        READ,
        GUESSED;

        /** The table may then have more columns, which nobody has named. */
        public boolean areFromTheCode() {
            return this == READ || this == GUESSED;
        }
    }

    /** The key and the places are the kit's choice, and the rest is the function's declaration. */
    public TableArgument(
            StaticArgument declared,
            DataType type,
            Provenance columnsAre,
            List<String> key,
            Set<String> added,
            List<Integer> positions) {
        this.added = Set.copyOf(added);
        this.name = declared.getName();
        this.type = type;
        this.columnsAre = columnsAre;
        this.key = List.copyOf(key);
        this.positions = List.copyOf(positions);
        this.declaresTooFineATime =
                positions.contains(ProcessCall.TIME)
                        && declared.getDataType()
                                .map(
                                        own ->
                                                own.getLogicalType()
                                                        .getChildren()
                                                        .get(positions.indexOf(ProcessCall.TIME)))
                                .filter(time -> LogicalTypeChecks.getPrecision(time) > 3)
                                .isPresent();
        this.isASet = declared.is(StaticArgumentTrait.SET_SEMANTIC_TABLE);
        this.takesUpdates = declared.is(StaticArgumentTrait.SUPPORT_UPDATES);
        this.passesThrough = declared.is(StaticArgumentTrait.PASS_COLUMNS_THROUGH);
    }

    public List<String> columns() {
        return DataType.getFieldNames(type);
    }

    public Optional<String> time() {
        return Optional.of(positions.indexOf(ProcessCall.TIME))
                .filter(column -> column >= 0)
                .map(columns()::get);
    }

    int positionOf(String column) {
        return positions.get(columns().indexOf(column));
    }

    /** The table's row in a step. */
    public Struct rowOf(Struct step) {
        List<@Nullable Object> values = new ArrayList<>(positions.size());
        for (int position : positions) {
            Object value = step.get(position);
            values.add(
                    position == ProcessCall.TIME
                            ? asTime(
                                    (Long) requireNonNull(value),
                                    type.getLogicalType().getChildren().get(values.size()))
                            : value);
        }
        return new Struct(values);
    }

    public Schema schema() {
        Schema.Builder schema = Schema.newBuilder().fromRowDataType(type);
        time().ifPresent(column -> schema.watermark(column, Expressions.sourceWatermark()));
        return schema.build();
    }

    /** As in CREATE TABLE. */
    public String columnsAsSql() {
        return DataType.getFields(type).stream()
                .map(
                        field ->
                                asSql(field.getName())
                                        + " "
                                        + field.getDataType().getLogicalType().asSummaryString())
                .collect(joining(", "));
    }

    @Override
    public String toString() {
        return name
                + " => TABLE ("
                + columnsAsSql()
                + ")"
                + (key.isEmpty() ? "" : " PARTITION BY " + String.join(", ", key));
    }

    /**
     * Flink's parser of types takes a name without quotes unless it is odd, or a word of its own.
     */
    private static String asSql(String column) {
        try {
            return LogicalTypeChecks.getFieldNames(
                                    LogicalTypeParser.parse(
                                            "ROW<" + column + " INT>",
                                            TableArgument.class.getClassLoader()))
                            .equals(List.of(column))
                    ? column
                    : EncodingUtils.escapeIdentifier(column);
        } catch (ValidationException needsQuotes) {
            return EncodingUtils.escapeIdentifier(column);
        }
    }

    private static Object asTime(long millis, LogicalType column) {
        Instant time = Instant.ofEpochMilli(millis);
        return column.is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE)
                ? time
                : LocalDateTime.ofInstant(time, ZoneOffset.UTC);
    }
}
