package dev.udfkit.testkit.internal.cluster;

import dev.udfkit.testkit.internal.core.flink.InternalFormat;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** Plays a {@link Script}. Its state is the position in each split. */
final class ScriptedSource
        implements Source<RowData, ScriptedSource.Position, List<ScriptedSource.Position>> {
    private final String channelId;
    private final String scriptName;
    private final LogicalType rowType;
    private final Projection fields;

    ScriptedSource(String channelId, String scriptName, LogicalType rowType, Projection fields) {
        this.channelId = channelId;
        this.scriptName = scriptName;
        this.rowType = rowType;
        this.fields = fields;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public SourceReader<RowData, Position> createReader(SourceReaderContext context) {
        Channel channel = Channel.of(channelId);
        return new ScriptReader(
                channel, channel.script(scriptName), InternalFormat.of(rowType), fields);
    }

    @Override
    public SplitEnumerator<Position, List<Position>> createEnumerator(
            SplitEnumeratorContext<Position> context) {
        List<Position> starts = new ArrayList<>();
        Channel.of(channelId)
                .script(scriptName)
                .splits
                .forEach(split -> starts.add(new Position(starts.size(), 0, 0)));
        return new Enumerator(context, starts);
    }

    @Override
    public SplitEnumerator<Position, List<Position>> restoreEnumerator(
            SplitEnumeratorContext<Position> context, List<Position> unassigned) {
        return new Enumerator(context, unassigned);
    }

    @Override
    public SimpleVersionedSerializer<Position> getSplitSerializer() {
        return new JavaSerializer<>();
    }

    @Override
    public SimpleVersionedSerializer<List<Position>> getEnumeratorCheckpointSerializer() {
        return new JavaSerializer<>();
    }

    static final class Position implements SourceSplit, Serializable {
        final int split;
        final int event;

        /** How many of the events before it are pauses. */
        final int pauses;

        Position(int split, int event, int pauses) {
            this.split = split;
            this.event = event;
            this.pauses = pauses;
        }

        Position after(Event done) {
            return new Position(
                    split, event + 1, done.type == Event.Type.PAUSE ? pauses + 1 : pauses);
        }

        @Override
        public String splitId() {
            return String.valueOf(split);
        }
    }

    private static final class Enumerator implements SplitEnumerator<Position, List<Position>> {
        private final SplitEnumeratorContext<Position> context;
        private final List<Position> unassigned;

        Enumerator(SplitEnumeratorContext<Position> context, List<Position> unassigned) {
            this.context = context;
            this.unassigned = unassigned;
        }

        @Override
        public void addReader(int subtask) {
            for (Position position : List.copyOf(unassigned)) {
                if (position.split % context.currentParallelism() == subtask) {
                    unassigned.remove(position);
                    context.assignSplit(position, subtask);
                }
            }
            context.signalNoMoreSplits(subtask);
        }

        @Override
        public void addSplitsBack(List<Position> positions, int subtask) {
            unassigned.addAll(positions);
        }

        @Override
        public List<Position> snapshotState(long checkpointId) {
            return new ArrayList<>(unassigned);
        }

        @Override
        public void handleSplitRequest(int subtask, @Nullable String hostname) {}

        @Override
        public void start() {}

        @Override
        public void close() {}
    }

    private static final class JavaSerializer<T> implements SimpleVersionedSerializer<T> {
        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(T value) throws IOException {
            return InstantiationUtil.serializeObject(value);
        }

        @Override
        public T deserialize(int version, byte[] bytes) throws IOException {
            try {
                return InstantiationUtil.deserializeObject(bytes, getClass().getClassLoader());
            } catch (ClassNotFoundException e) {
                throw new IOException(e);
            }
        }
    }
}
