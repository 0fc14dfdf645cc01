package dev.udfkit.testkit.internal.cluster;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.types.DataType;

/**
 * The columns of a table that a source reads or a sink writes. A test sees them in the order of
 * their declaration. Flink puts the metadata last, and only what it needs of it.
 */
public final class RowLayout {
    private final List<Column> columns;

    private RowLayout(ResolvedSchema schema, Predicate<Column> included) {
        this.columns = schema.getColumns().stream().filter(included).collect(toList());
    }

    public static RowLayout read(ResolvedSchema schema) {
        return new RowLayout(schema, column -> !(column instanceof Column.ComputedColumn));
    }

    public static RowLayout written(ResolvedSchema schema) {
        return new RowLayout(schema, Column::isPersisted);
    }

    public static RowLayout physical(ResolvedSchema schema) {
        return new RowLayout(schema, Column::isPhysical);
    }

    public List<String> names() {
        return columns.stream().map(Column::getName).collect(toList());
    }

    public List<DataType> types() {
        return rowType().getChildren();
    }

    public DataType rowType() {
        return ResolvedSchema.of(columns).toSourceRowDataType();
    }

    /** Offers whatever metadata the table declares, by its key. */
    Map<String, DataType> metadata() {
        Map<String, DataType> metadata = new LinkedHashMap<>();
        metadataColumns().forEach((key, column) -> metadata.put(key, column.getDataType()));
        return metadata;
    }

    /** The row inside Flink, once it has asked for these keys. */
    DataType runtimeType(List<String> metadataKeys) {
        Map<String, Column> metadata = metadataColumns();
        return ResolvedSchema.of(
                        Stream.concat(
                                        columns.stream().filter(Column::isPhysical),
                                        metadataKeys.stream().map(metadata::get))
                                .collect(toList()))
                .toSourceRowDataType();
    }

    private Map<String, Column> metadataColumns() {
        Map<String, Column> metadata = new LinkedHashMap<>();
        for (Column column : columns) {
            if (column instanceof Column.MetadataColumn) {
                metadata.put(
                        ((Column.MetadataColumn) column).getMetadataKey().orElse(column.getName()),
                        column);
            }
        }
        return metadata;
    }

    /** As in "id BIGINT, name STRING". */
    @Override
    public String toString() {
        return columns.stream()
                .map(
                        column ->
                                column.getName()
                                        + " "
                                        + column.getDataType().getLogicalType().asSummaryString())
                .collect(joining(", "));
    }
}
