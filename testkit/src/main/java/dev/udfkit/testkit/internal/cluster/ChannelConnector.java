package dev.udfkit.testkit.internal.cluster;

import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceProvider;
import org.apache.flink.table.connector.source.abilities.SupportsSourceWatermark;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.types.RowKind;

/** The connector for tables that read a channel's script, or write to one of its outputs. */
public final class ChannelConnector implements DynamicTableSourceFactory, DynamicTableSinkFactory {
    private static final String IDENTIFIER = "udfkit";
    private static final ConfigOption<String> CHANNEL =
            ConfigOptions.key("channel").stringType().noDefaultValue();
    private static final ConfigOption<String> NAME =
            ConfigOptions.key("name").stringType().noDefaultValue();
    static final ConfigOption<Boolean> PUSH_DOWN =
            ConfigOptions.key("push-down").booleanType().defaultValue(false);

    static TableDescriptor.Builder table(Channel channel, String name) {
        return TableDescriptor.forConnector(IDENTIFIER)
                .option(CHANNEL, channel.id)
                .option(NAME, name);
    }

    @Override
    public String factoryIdentifier() {
        return IDENTIFIER;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of(CHANNEL, NAME);
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of(PUSH_DOWN);
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        Configuration options = Configuration.fromMap(context.getCatalogTable().getOptions());
        ScriptedSource source =
                new ScriptedSource(
                        options.get(CHANNEL),
                        options.get(NAME),
                        context.getPhysicalRowDataType().getLogicalType());
        if (options.get(PUSH_DOWN)) {
            return new PushDownInput(source, context.getPhysicalRowDataType());
        }
        return new Input(
                source, Channel.of(options.get(CHANNEL)).script(options.get(NAME)).isInsertOnly());
    }

    @Override
    public DynamicTableSink createDynamicTableSink(Context context) {
        Configuration options = Configuration.fromMap(context.getCatalogTable().getOptions());
        return new Output(
                new CapturingSink(
                        options.get(CHANNEL),
                        options.get(NAME),
                        context.getPhysicalRowDataType().getLogicalType()));
    }

    private static final class Input implements ScanTableSource, SupportsSourceWatermark {
        private final ScriptedSource source;
        private final boolean insertOnly;

        Input(ScriptedSource source, boolean insertOnly) {
            this.source = source;
            this.insertOnly = insertOnly;
        }

        @Override
        public ChangelogMode getChangelogMode() {
            return insertOnly ? ChangelogMode.insertOnly() : ChangelogMode.all();
        }

        @Override
        public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
            return SourceProvider.of(source);
        }

        @Override
        public void applySourceWatermark() {}

        @Override
        public DynamicTableSource copy() {
            return new Input(source, insertOnly);
        }

        @Override
        public String asSummaryString() {
            return "script";
        }
    }

    private static final class Output implements DynamicTableSink {
        private final CapturingSink sink;

        Output(CapturingSink sink) {
            this.sink = sink;
        }

        @Override
        public ChangelogMode getChangelogMode(ChangelogMode requested) {
            return requested.containsOnly(RowKind.INSERT) ? requested : ChangelogMode.all();
        }

        @Override
        public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
            return SinkV2Provider.of(sink);
        }

        @Override
        public DynamicTableSink copy() {
            return new Output(sink);
        }

        @Override
        public String asSummaryString() {
            return "capture";
        }
    }
}
