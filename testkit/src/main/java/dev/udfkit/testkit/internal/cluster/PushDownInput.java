package dev.udfkit.testkit.internal.cluster;

import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsWatermarkPushDown;
import org.apache.flink.table.data.RowData;

/**
 * A table whose watermark is computed inside the source, as Kafka's is. It advances after every
 * row, so that no clock decides which rows are late.
 */
final class PushDownInput extends TableInput implements SupportsWatermarkPushDown {
    private WatermarkStrategy<RowData> watermarks = WatermarkStrategy.noWatermarks();

    PushDownInput(TableInput input) {
        super(input.channelId, input.name, input.schema, input.changes, input.listener);
        metadataKeys = input.metadataKeys;
    }

    @Override
    public void applyWatermark(WatermarkStrategy<RowData> strategy) {
        watermarks = strategy;
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
        TypeInformation<RowData> type = context.createTypeInformation(runtimeType());
        ScriptedSource source = scan();
        WatermarkStrategy<RowData> strategy = afterEveryRow(watermarks, channelId, name);
        return new DataStreamScanProvider() {
            @Override
            public DataStream<RowData> produceDataStream(
                    ProviderContext provider, StreamExecutionEnvironment environment) {
                return environment.fromSource(source, strategy, asSummaryString(), type);
            }

            @Override
            public boolean isBounded() {
                return true;
            }
        };
    }

    @Override
    public DynamicTableSource copy() {
        PushDownInput copy = new PushDownInput(this);
        copy.applyWatermark(watermarks);
        return copy;
    }

    private static WatermarkStrategy<RowData> afterEveryRow(
            WatermarkStrategy<RowData> strategy, String channelId, String name) {
        return context ->
                new Eager(
                        strategy.createWatermarkGenerator(context),
                        Channel.of(channelId).script(name));
    }

    /** Takes its generator's watermarks, and ignores its idleness, which is the clock's doing. */
    private static final class Eager implements WatermarkGenerator<RowData>, WatermarkOutput {
        private final WatermarkGenerator<RowData> generator;
        private final Script script;
        private long latest = Long.MIN_VALUE;

        Eager(WatermarkGenerator<RowData> generator, Script script) {
            this.generator = generator;
            this.script = script;
        }

        @Override
        public void onEvent(RowData row, long timestamp, WatermarkOutput output) {
            generator.onEvent(row, timestamp, this);
            generator.onPeriodicEmit(this);
            script.noteWatermark(latest);
            output.emitWatermark(new Watermark(latest));
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {}

        @Override
        public void emitWatermark(Watermark watermark) {
            latest = watermark.getTimestamp();
        }

        @Override
        public void markIdle() {}

        @Override
        public void markActive() {}
    }
}
