package dev.udfkit.testkit.internal.cluster;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsWatermarkPushDown;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;

/** A script of inserts whose table's watermark is computed inside the source, as Kafka's is. */
final class PushDownInput implements ScanTableSource, SupportsWatermarkPushDown {
    private final ScriptedSource source;
    private final DataType rowType;
    private WatermarkStrategy<RowData> watermarks = WatermarkStrategy.noWatermarks();

    PushDownInput(ScriptedSource source, DataType rowType) {
        this.source = source;
        this.rowType = rowType;
    }

    @Override
    public void applyWatermark(WatermarkStrategy<RowData> strategy) {
        watermarks = strategy;
    }

    @Override
    public ChangelogMode getChangelogMode() {
        return ChangelogMode.insertOnly();
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
        TypeInformation<RowData> type = context.createTypeInformation(rowType);
        return new DataStreamScanProvider() {
            @Override
            public DataStream<RowData> produceDataStream(
                    ProviderContext provider, StreamExecutionEnvironment environment) {
                return environment.fromSource(source, watermarks, asSummaryString(), type);
            }

            @Override
            public boolean isBounded() {
                return false;
            }
        };
    }

    @Override
    public DynamicTableSource copy() {
        PushDownInput copy = new PushDownInput(source, rowType);
        copy.applyWatermark(watermarks);
        return copy;
    }

    @Override
    public String asSummaryString() {
        return "script";
    }
}
