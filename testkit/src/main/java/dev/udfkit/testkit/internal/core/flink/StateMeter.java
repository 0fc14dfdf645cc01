package dev.udfkit.testkit.internal.core.flink;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** Counts the trips to a state backend that keeps bytes, and the bytes that they carry. */
public final class StateMeter {
    private boolean running;
    private long accesses;
    private long bytes;

    /** Counts what the work does, and nothing else, since counting bytes means serializing. */
    public void count(Runnable work) {
        running = true;
        try {
            work.run();
        } finally {
            running = false;
        }
    }

    public long accesses() {
        return accesses;
    }

    public long bytes() {
        return bytes;
    }

    boolean isRunning() {
        return running;
    }

    void access() {
        accesses += running ? 1 : 0;
    }

    void carry(TypeSerializer<Object> serializer, @Nullable Object value) {
        bytes += running ? sizeOf(serializer, value) : 0;
    }

    void carry(byte[] serialized) {
        bytes += running ? serialized.length : 0;
    }

    static long sizeOf(TypeSerializer<Object> serializer, @Nullable Object value) {
        return value == null ? 0 : Serialization.write(serializer, value).length;
    }
}
