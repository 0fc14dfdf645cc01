package dev.udfkit.testkit.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.cluster.ScriptedSource.Position;
import dev.udfkit.testkit.internal.flink.InternalFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.table.data.RowData;

/** Performs one event of a script at each poll. */
final class ScriptReader implements SourceReader<RowData, Position> {
    private final Channel channel;
    private final Script script;
    private final InternalFormat format;
    private final Deque<Position> positions = new ArrayDeque<>();

    /** Completes once every split has arrived. */
    private final CompletableFuture<Void> assigned = new CompletableFuture<>();

    ScriptReader(Channel channel, Script script, InternalFormat format) {
        this.channel = channel;
        this.script = script;
        this.format = format;
    }

    @Override
    public InputStatus pollNext(ReaderOutput<RowData> output) {
        Position position = positions.peek();
        if (!assigned.isDone()) {
            return InputStatus.NOTHING_AVAILABLE;
        } else if (position == null) {
            return InputStatus.END_OF_INPUT;
        }
        List<Event> events = script.splits.get(position.split);
        if (position.event == events.size()) {
            positions.pop();
        } else if (perform(events.get(position.event), output)) {
            positions.pop();
            positions.push(new Position(position.split, position.event + 1));
        } else {
            return InputStatus.NOTHING_AVAILABLE;
        }
        return InputStatus.MORE_AVAILABLE;
    }

    /** Returns false if the event has to wait. */
    private boolean perform(Event event, ReaderOutput<RowData> output) {
        switch (event.type) {
            case ROW:
                RowData row = (RowData) requireNonNull(format.write(event.row));
                row.setRowKind(event.kind);
                output.collect(row, event.millis);
                if (script.reusesBuffers) {
                    InternalFormat.overwriteBuffers(row);
                }
                break;
            case WATERMARK:
                output.emitWatermark(new Watermark(event.millis));
                break;
            case PAUSE:
                channel.paused.complete(null);
                return channel.resumed.isDone();
            case CRASH:
                if (!channel.crashed.getAndSet(true)) {
                    throw new IllegalStateException("The crash that the test's script calls for.");
                }
        }
        return true;
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return assigned.isDone() ? channel.resumed : assigned;
    }

    @Override
    public void addSplits(List<Position> splits) {
        positions.addAll(splits);
        if (splits.stream().anyMatch(position -> position.event > 0)) {
            channel.restores.incrementAndGet();
        }
    }

    @Override
    public void notifyNoMoreSplits() {
        assigned.complete(null);
    }

    @Override
    public List<Position> snapshotState(long checkpointId) {
        return new ArrayList<>(positions);
    }

    @Override
    public void start() {}

    @Override
    public void close() {}
}
