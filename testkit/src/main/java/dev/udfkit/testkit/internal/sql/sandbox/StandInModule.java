package dev.udfkit.testkit.internal.sql.sandbox;

import dev.udfkit.testkit.internal.cluster.RowLayout;
import dev.udfkit.testkit.internal.cluster.TableInput;
import dev.udfkit.testkit.internal.cluster.TableOutput;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.module.Module;

/**
 * Supplies the source and the sink of every table, whatever its options say: Flink asks a module
 * before it looks for a connector.
 */
final class StandInModule implements Module, DynamicTableSourceFactory, DynamicTableSinkFactory {
    /** No file can spell it. It also names the connector that takes the result of a SELECT. */
    static final String NAME = "udfkit_" + UUID.randomUUID().toString().replace('-', '_');

    private final Feed feed;
    private TableUse use = new TableUse();

    StandInModule(Feed feed) {
        this.feed = feed;
    }

    /** Notes the tables of the plans to come in {@code next}. */
    void recordIn(TableUse next) {
        use = next;
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        DeclaredTable table =
                new DeclaredTable(context.getObjectIdentifier(), context.getCatalogTable());
        table.connector.checkSource(isBatch(context));
        TableInput input =
                new TableInput(
                        feed.channelId(),
                        table.channelName(),
                        table.schema,
                        table.connector.produces(feed.retracts(table)),
                        access -> noteRead(table, access));
        boolean pushesDown = table.connector.isKafka() || feed.emitsWatermarks(table);
        return pushesDown ? input.withPushDown() : input;
    }

    @Override
    public DynamicTableSink createDynamicTableSink(Context context) {
        ResolvedCatalogTable declared = context.getCatalogTable();
        DeclaredTable table =
                new DeclaredTable(
                        NAME.equals(declared.getOptions().get("connector"))
                                ? DeclaredTable.RESULT
                                : context.getObjectIdentifier(),
                        declared);
        table.connector.checkSink(use.overwritten.contains(table.id), isBatch(context));
        use.written.add(table);
        boolean onConflict = use.resolvingConflicts.contains(table.id);
        return new TableOutput(
                feed.channelId(),
                table.channelName(),
                RowLayout.written(table.schema),
                requested -> table.connector.accepts(requested, onConflict));
    }

    private static boolean isBatch(Context context) {
        return context.getConfiguration().get(ExecutionOptions.RUNTIME_MODE)
                == RuntimeExecutionMode.BATCH;
    }

    private void noteRead(DeclaredTable table, TableInput.Access access) {
        if (access == TableInput.Access.SCAN) {
            use.scanned.add(table);
        } else {
            table.connector.require(Ability.LOOKUP);
            use.lookedUp.add(table);
        }
    }

    @Override
    public Optional<DynamicTableSourceFactory> getTableSourceFactory() {
        return Optional.of(this);
    }

    @Override
    public Optional<DynamicTableSinkFactory> getTableSinkFactory() {
        return Optional.of(this);
    }

    @Override
    public String factoryIdentifier() {
        return NAME;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }
}
