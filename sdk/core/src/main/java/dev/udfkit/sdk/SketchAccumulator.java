package dev.udfkit.sdk;

import java.io.IOException;
import java.util.function.Supplier;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.types.CopyableValue;
import org.jspecify.annotations.Nullable;

/**
 * The state of a {@link SketchAggregate}: a sketch, or its bytes until somebody needs the sketch.
 * Pass it to {@link SketchAggregate#sketch}; its methods are Flink's.
 *
 * <p>Savepoints hold the name of this class. Flink's own serializer for a {@link CopyableValue}
 * writes it, so they hold the name of no other.
 */
@DataTypeHint("RAW")
public final class SketchAccumulator implements CopyableValue<SketchAccumulator> {
    private static final long serialVersionUID = 1L;
    private static final byte VERSION = 1;
    private static final byte[] NO_BYTES = {};

    // Either the bytes or the sketch is current, and neither in a new accumulator.
    private byte @Nullable [] bytes;
    private transient @Nullable Object sketch;
    private transient @Nullable Supplier<byte[]> encoder;

    /** For Flink. */
    public SketchAccumulator() {}

    /** The methods that lock are those that the thread of a checkpoint may run beside the task. */
    @SuppressWarnings("unchecked") // One function's accumulators hold one class of sketch.
    synchronized <S> S open(SketchAggregate<S, ?> function) {
        if (sketch == null) {
            S opened = bytes == null ? function.newSketch() : function.fromBytes(bytes);
            hold(function, opened);
            return opened;
        }
        return (S) sketch;
    }

    synchronized <S> void hold(SketchAggregate<S, ?> function, S held) {
        bytes = null;
        sketch = held;
        encoder = () -> function.toBytes(held);
    }

    @Override
    public void write(DataOutputView out) throws IOException {
        byte[] encoded = encoded();
        out.writeByte(VERSION);
        out.writeInt(encoded == null ? -1 : encoded.length);
        out.write(encoded == null ? NO_BYTES : encoded);
    }

    @Override
    public void read(DataInputView in) throws IOException {
        byte version = in.readByte();
        if (version != VERSION) {
            throw new IOException(
                    String.format(
                            "This sketch has format version %d, and this udfkit-sdk reads version %d."
                                    + " Restore it with the release that wrote it, or a later one."
                                    + " See docs/formats.md#sketches in udfkit.",
                            version, VERSION));
        }
        int length = in.readInt();
        byte[] encoded = new byte[Math.max(length, 0)];
        in.readFully(encoded);
        reset(length < 0 ? null : encoded);
    }

    @Override
    public int getBinaryLength() {
        return -1;
    }

    @Override
    public void copyTo(SketchAccumulator target) {
        // A sketch may keep the array that it is given, and write to it.
        byte[] encoded = encoded();
        target.reset(encoded == null ? null : encoded.clone());
    }

    @Override
    public SketchAccumulator copy() {
        SketchAccumulator copy = new SketchAccumulator();
        copyTo(copy);
        return copy;
    }

    @Override
    public void copy(DataInputView source, DataOutputView target) throws IOException {
        SketchAccumulator passing = new SketchAccumulator();
        passing.read(source);
        passing.write(target);
    }

    private synchronized byte @Nullable [] encoded() {
        return encoder == null ? bytes : encoder.get();
    }

    private synchronized void reset(byte @Nullable [] encoded) {
        bytes = encoded;
        sketch = null;
        encoder = null;
    }
}
