package dev.udfkit.testkit.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.cluster.ScriptedSource.Position;
import dev.udfkit.testkit.internal.core.flink.InternalFormat;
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
    static final String CRASH = "The crash that the test's script calls for.";

    private final Channel channel;
    private final Script script;
    private final InternalFormat format;
    private final Projection fields;
    private final Deque<Position> positions = new ArrayDeque<>();

    /** Completes once every split has arrived. */
    private final CompletableFuture<Void> assigned = new CompletableFuture<>();

    private CompletableFuture<Void> available = assigned;
    private boolean hasSplit;

    ScriptReader(Channel channel, Script script, InternalFormat format, Projection fields) {
        this.channel = channel;
        this.script = script;
        this.format = format;
        this.fields = fields;
    }

    @Override
    public InputStatus pollNext(ReaderOutput<RowData> output) {
        if (!assigned.isDone()) {
            return InputStatus.NOTHING_AVAILABLE;
        }
        Position position = positions.peek();
        Gate.Signal signal = channel.gate.signal();
        if (position == null) {
            if (hasSplit || signal.isOpen()) {
                channel.gate.end(this);
                return InputStatus.END_OF_INPUT;
            }
            // An idle subtask stays for the checkpoints, but must not hold event time back.
            return waitOn(signal, Long.MAX_VALUE, output);
        }
        List<Event> events = script.splits.get(position.split);
        if (position.event == events.size()) {
            positions.pop();
            return InputStatus.MORE_AVAILABLE;
        }
        Event event = events.get(position.event);
        if (event.type == Event.Type.PAUSE && position.pauses >= signal.pauses) {
            return waitOn(signal, signal.watermarks.getOrDefault(script, Long.MIN_VALUE), output);
        }
        perform(event, output);
        positions.pop();
        positions.push(position.after(event));
        return InputStatus.MORE_AVAILABLE;
    }

    private InputStatus waitOn(Gate.Signal signal, long watermark, ReaderOutput<RowData> output) {
        // Flink drops a watermark that does not advance.
        output.emitWatermark(new Watermark(watermark));
        if (channel.gate.waitOn(this, signal)) {
            throw new IllegalStateException(CRASH);
        }
        available = signal.superseded;
        return InputStatus.NOTHING_AVAILABLE;
    }

    private void perform(Event event, ReaderOutput<RowData> output) {
        switch (event.type) {
            case ROW:
                RowData row = (RowData) requireNonNull(format.write(fields.of(event.row)));
                row.setRowKind(event.kind);
                output.collect(row, event.millis);
                if (script.reusesBuffers) {
                    InternalFormat.overwriteBuffers(row);
                }
                break;
            case WATERMARK:
                script.noteWatermark(event.millis);
                output.emitWatermark(new Watermark(event.millis));
                break;
            case PAUSE:
                break;
            case CRASH:
                if (!channel.crashed.getAndSet(true)) {
                    throw new IllegalStateException(CRASH);
                }
        }
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return available;
    }

    @Override
    public void addSplits(List<Position> splits) {
        positions.addAll(splits);
        hasSplit |= !splits.isEmpty();
        if (splits.stream().anyMatch(position -> position.event > 0)) {
            channel.noteRestore();
        }
    }

    @Override
    public void notifyNoMoreSplits() {
        assigned.complete(null);
    }

    @Override
    public List<Position> snapshotState(long checkpointId) {
        channel.gate.noteSnapshot(this);
        return new ArrayList<>(positions);
    }

    @Override
    public void start() {
        channel.gate.enter(this);
    }

    @Override
    public void close() {
        channel.gate.leave(this);
    }
}
