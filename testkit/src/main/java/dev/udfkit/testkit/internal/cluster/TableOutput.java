package dev.udfkit.testkit.internal.cluster;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.flink.table.catalog.TableDistribution;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.connector.sink.abilities.SupportsBucketing;
import org.apache.flink.table.connector.sink.abilities.SupportsOverwrite;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.connector.sink.abilities.SupportsWritingMetadata;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;

/** A table that writes to one of a channel's outputs. It takes any partitions and metadata. */
public final class TableOutput
        implements DynamicTableSink,
                SupportsWritingMetadata,
                SupportsPartitioning,
                SupportsOverwrite,
                SupportsBucketing {
    private final String channelId;
    private final String name;
    private final RowLayout layout;
    private final UnaryOperator<ChangelogMode> accepted;
    private List<String> metadataKeys = List.of();

    /** {@code accepted} answers what the planner would like to send. */
    public TableOutput(
            String channelId,
            String name,
            RowLayout layout,
            UnaryOperator<ChangelogMode> accepted) {
        this.channelId = channelId;
        this.name = name;
        this.layout = layout;
        this.accepted = accepted;
    }

    /** Takes any change, and an update with the row that it replaces. */
    public static ChangelogMode everyChange(ChangelogMode requested) {
        return requested.containsOnly(RowKind.INSERT) ? requested : ChangelogMode.all();
    }

    @Override
    public ChangelogMode getChangelogMode(ChangelogMode requested) {
        return accepted.apply(requested);
    }

    @Override
    public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
        DataType type = layout.runtimeType(metadataKeys);
        return SinkV2Provider.of(
                new CapturingSink(
                        channelId,
                        name,
                        type.getLogicalType(),
                        Projection.between(DataType.getFieldNames(type), layout.names())));
    }

    @Override
    public Map<String, DataType> listWritableMetadata() {
        return layout.metadata();
    }

    @Override
    public void applyWritableMetadata(List<String> keys, DataType consumedType) {
        metadataKeys = keys;
    }

    /** The planner puts a static partition's values into the rows. */
    @Override
    public void applyStaticPartition(Map<String, String> partition) {}

    @Override
    public void applyOverwrite(boolean overwrite) {}

    @Override
    public Set<TableDistribution.Kind> listAlgorithms() {
        return Set.of(TableDistribution.Kind.values());
    }

    @Override
    public boolean requiresBucketCount() {
        return false;
    }

    @Override
    public DynamicTableSink copy() {
        TableOutput copy = new TableOutput(channelId, name, layout, accepted);
        copy.metadataKeys = metadataKeys;
        return copy;
    }

    @Override
    public String asSummaryString() {
        return "capture";
    }
}
