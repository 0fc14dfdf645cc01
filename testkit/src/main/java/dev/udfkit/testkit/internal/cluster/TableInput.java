package dev.udfkit.testkit.internal.cluster;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceProvider;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsSourceWatermark;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/** A table that plays a channel's script, and answers lookups from the rows that it ends with. */
public class TableInput
        implements ScanTableSource,
                LookupTableSource,
                SupportsSourceWatermark,
                SupportsReadingMetadata {
    final String channelId;
    final String name;
    final ResolvedSchema schema;
    final ChangelogMode changes;
    final Consumer<Access> listener;
    List<String> metadataKeys = List.of();

    /** The listener hears how a plan reads the table. */
    public TableInput(
            String channelId,
            String name,
            ResolvedSchema schema,
            ChangelogMode changes,
            Consumer<Access> listener) {
        this.channelId = channelId;
        this.name = name;
        this.schema = schema;
        this.changes = changes;
        this.listener = listener;
    }

    /** The same table, with its watermark computed inside the source, as Kafka's is. */
    public TableInput withPushDown() {
        return new PushDownInput(this);
    }

    @Override
    public ChangelogMode getChangelogMode() {
        return changes;
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
        return SourceProvider.of(scan());
    }

    @Override
    public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
        listener.accept(Access.LOOKUP);
        List<String> fields = DataType.getFieldNames(runtimeType());
        List<String> keys =
                Arrays.stream(context.getKeys()).map(path -> fields.get(path[0])).collect(toList());
        return LookupFunctionProvider.of(
                new TableLookup(
                        channelId,
                        name,
                        (RowType) runtimeType().getLogicalType(),
                        toRuntime(),
                        keys));
    }

    @Override
    public void applySourceWatermark() {}

    @Override
    public Map<String, DataType> listReadableMetadata() {
        return RowLayout.read(schema).metadata();
    }

    @Override
    public void applyReadableMetadata(List<String> keys, DataType producedType) {
        metadataKeys = keys;
    }

    @Override
    public DynamicTableSource copy() {
        TableInput copy = new TableInput(channelId, name, schema, changes, listener);
        copy.metadataKeys = metadataKeys;
        return copy;
    }

    @Override
    public String asSummaryString() {
        return "script";
    }

    ScriptedSource scan() {
        listener.accept(Access.SCAN);
        return new ScriptedSource(channelId, name, runtimeType().getLogicalType(), toRuntime());
    }

    DataType runtimeType() {
        return RowLayout.read(schema).runtimeType(metadataKeys);
    }

    private Projection toRuntime() {
        return Projection.between(
                RowLayout.read(schema).names(), DataType.getFieldNames(runtimeType()));
    }

    /** The ways to read a table. */
    public enum Access {
        SCAN,
        LOOKUP
    }
}
