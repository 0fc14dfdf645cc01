package dev.udfkit.testkit.internal.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.InternalFormat;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Finds rows among those that a test has {@link Job#store stored}. */
public final class TableLookup extends LookupFunction {
    private final String channelId;
    private final String name;
    private final RowType rowType;
    private final Projection fields;
    private final List<String> keys;
    private transient @Nullable Function<RowData, List<RowData>> index;

    TableLookup(
            String channelId, String name, RowType rowType, Projection fields, List<String> keys) {
        this.channelId = channelId;
        this.name = name;
        this.rowType = rowType;
        this.fields = fields;
        this.keys = new ArrayList<>(keys);
    }

    @Override
    public void open(FunctionContext context) {
        InternalFormat rowFormat = InternalFormat.of(rowType);
        InternalFormat keyFormat =
                InternalFormat.of(
                        RowType.of(
                                keys.stream()
                                        .map(key -> rowType.getTypeAt(rowType.getFieldIndex(key)))
                                        .map(type -> type.copy(true))
                                        .toArray(LogicalType[]::new)));
        Projection key = Projection.between(rowType.getFieldNames(), keys);
        Map<Struct, List<Struct>> rows =
                Channel.of(channelId).stored(name).stream()
                        .map(fields::of)
                        .filter(row -> !key.of(row).fields().contains(null))
                        .collect(groupingBy(key::of));
        index =
                wanted ->
                        rows.getOrDefault((Struct) keyFormat.read(wanted), List.of()).stream()
                                .map(row -> (RowData) rowFormat.write(row))
                                .collect(toList());
    }

    @Override
    public Collection<RowData> lookup(RowData key) {
        return requireNonNull(index).apply(key);
    }
}
