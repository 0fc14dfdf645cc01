package dev.udfkit.testkit.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.flink.InternalFormat;
import dev.udfkit.testkit.internal.value.Struct;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;

/** Hands each row to the test as a plain value. */
final class CapturingSink implements Sink<RowData> {
    private final String channelId;
    private final String output;
    private final LogicalType rowType;

    CapturingSink(String channelId, String output, LogicalType rowType) {
        this.channelId = channelId;
        this.output = output;
        this.rowType = rowType;
    }

    @Override
    public SinkWriter<RowData> createWriter(WriterInitContext initContext) {
        Channel channel = Channel.of(channelId);
        InternalFormat format = InternalFormat.of(rowType);
        return new SinkWriter<>() {
            @Override
            public void write(RowData row, Context context) {
                channel.emit(output, row.getRowKind(), (Struct) requireNonNull(format.read(row)));
            }

            @Override
            public void flush(boolean endOfInput) {}

            @Override
            public void close() {}
        };
    }
}
