package dev.udfkit.testkit.internal.cluster;

import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;

/** The connector for tables that read a channel's script, or write to one of its outputs. */
public final class ChannelConnector implements DynamicTableSourceFactory, DynamicTableSinkFactory {
    private static final String IDENTIFIER = "udfkit";
    private static final ConfigOption<String> CHANNEL =
            ConfigOptions.key("channel").stringType().noDefaultValue();
    private static final ConfigOption<String> NAME =
            ConfigOptions.key("name").stringType().noDefaultValue();
    static final ConfigOption<Boolean> PUSH_DOWN =
            ConfigOptions.key("push-down").booleanType().defaultValue(false);

    static final ConfigOption<Boolean> UPSERTS =
            ConfigOptions.key("upserts").booleanType().defaultValue(false);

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
        return Set.of(PUSH_DOWN, UPSERTS);
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        Configuration options = Configuration.fromMap(context.getCatalogTable().getOptions());
        String channel = options.get(CHANNEL);
        String name = options.get(NAME);
        TableInput input =
                new TableInput(
                        channel,
                        name,
                        context.getCatalogTable().getResolvedSchema(),
                        Channel.of(channel).script(name).isInsertOnly()
                                ? ChangelogMode.insertOnly()
                                : ChangelogMode.all(),
                        access -> {});
        return options.get(PUSH_DOWN) ? input.withPushDown() : input;
    }

    @Override
    public DynamicTableSink createDynamicTableSink(Context context) {
        Configuration options = Configuration.fromMap(context.getCatalogTable().getOptions());
        return new TableOutput(
                options.get(CHANNEL),
                options.get(NAME),
                RowLayout.written(context.getCatalogTable().getResolvedSchema()),
                options.get(UPSERTS)
                        ? requested -> ChangelogMode.upsert()
                        : TableOutput::everyChange);
    }
}
