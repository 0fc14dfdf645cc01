package dev.udfkit.testkit.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.core.flink.InternalFormat;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;

/**
 * Hands each row to the test as a plain value. It does so at a checkpoint and at the end of input,
 * so a restore from the last checkpoint repeats no row.
 */
final class CapturingSink implements Sink<RowData> {
    /** What half of the heap holds, at 200 bytes a change. */
    private static final long MOST_CHANGES = Runtime.getRuntime().maxMemory() / 400;

    private final String channelId;
    private final String output;
    private final LogicalType rowType;
    private final Projection fields;

    CapturingSink(String channelId, String output, LogicalType rowType, Projection fields) {
        this.channelId = channelId;
        this.output = output;
        this.rowType = rowType;
        this.fields = fields;
    }

    @Override
    public SinkWriter<RowData> createWriter(WriterInitContext initContext) {
        Channel channel = Channel.of(channelId);
        InternalFormat format = InternalFormat.of(rowType);
        List<Event> pending = new ArrayList<>();
        CompletableFuture<Void> drained = new CompletableFuture<>();
        channel.drains.add(drained);
        return new SinkWriter<>() {
            @Override
            public void write(RowData row, Context context) {
                if (pending.size() == MOST_CHANGES) {
                    throw new IllegalStateException(
                            "The result has more changes than the test's heap holds, which is "
                                    + MOST_CHANGES
                                    + ". Does a timer always set another? At the end of input they all fire.");
                }
                Struct plain = (Struct) requireNonNull(format.read(row));
                pending.add(Event.row(row.getRowKind(), fields.of(plain), 0));
            }

            @Override
            public void writeWatermark(Watermark watermark) {
                // An interval join subtracts its interval even from the last watermark.
                if (watermark.getTimestamp() > Long.MAX_VALUE / 2) {
                    drained.complete(null);
                }
            }

            @Override
            public void flush(boolean endOfInput) {
                pending.forEach(change -> channel.emit(output, change.kind, change.row));
                pending.clear();
            }

            @Override
            public void close() {
                drained.complete(null);
            }
        };
    }
}
