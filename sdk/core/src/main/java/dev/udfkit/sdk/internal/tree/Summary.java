package dev.udfkit.sdk.internal.tree;

import static dev.udfkit.sdk.internal.tree.Tree.FIRST_PIECE_BYTES;

import dev.udfkit.sdk.internal.keys.KeyWords;
import dev.udfkit.sdk.internal.keys.Keys;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What an accumulator knows about the pages outside it: the last id, whether they expire, and the
 * smallest and largest key, so that asking for those reads no page. Of a long key it keeps the
 * first piece, or every row would pay for the length.
 *
 * <p>All this shares one array, because Flink converts each field of an accumulator twice a row.
 * Savepoints hold it. Like the root page, it is edited in place by changes, and never by reads.
 */
final class Summary {
    /** How long the group's values live. Until that is known, the stored byte is 0. */
    enum Lifetime {
        /** The group has been changed under a TTL, or has lost a page. This is final. */
        LIMITED(1),
        /** Since its first page, the group has been changed only in state that keeps everything. */
        UNLIMITED(2);

        private final byte stored;

        Lifetime(int stored) {
            this.stored = (byte) stored;
        }
    }

    private static final int LIFETIME_AT = 8;
    private static final int SMALLEST_LENGTH_AT = 9;
    private static final int SMALLEST_AT = 10;

    private static final byte[] BLANK = new byte[SMALLEST_AT];

    private byte[] bytes;

    Summary(byte @Nullable [] stored) {
        this.bytes = stored == null ? BLANK : stored;
    }

    byte @Nullable [] stored() {
        return bytes == BLANK ? null : bytes;
    }

    /** Leaves the stored array as it is from now on. */
    void detach() {
        bytes = bytes == BLANK ? BLANK : bytes.clone();
    }

    long nextPageId() {
        bytes = bytes.clone();
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return buffer.putLong(0, buffer.getLong(0) + 1).getLong(0);
    }

    boolean is(Lifetime lifetime) {
        return bytes[LIFETIME_AT] == lifetime.stored;
    }

    void mark(Lifetime lifetime) {
        if (!is(lifetime)) {
            bytes = bytes.clone();
            bytes[LIFETIME_AT] = lifetime.stored;
        }
    }

    /** Notes that a page has gone, and perhaps an extreme with it. */
    void expired() {
        forgetExtremes();
        mark(Lifetime.LIMITED);
    }

    boolean knows(End end) {
        return to(end) > from(end);
    }

    /** Returns null if the key is unknown or long. */
    <T> @Nullable T decode(End end, Keys.Decoder<T> decoder) {
        return knows(end) && to(end) - from(end) < FIRST_PIECE_BYTES
                ? decoder.decode(bytes, from(end))
                : null;
    }

    /** The end that a key's first piece is known to be at or beyond, or null. */
    @Nullable End edgeOf(byte[] key) {
        if (knows(End.SMALLEST) && compare(End.SMALLEST, key) >= 0) {
            return End.SMALLEST;
        }
        return knows(End.LARGEST) && compare(End.LARGEST, key) <= 0 ? End.LARGEST : null;
    }

    /** Takes the first piece of the key at that end from a range of bytes. */
    void remember(End end, byte[] source, int start, int length) {
        int from = from(end);
        int to = to(end);
        if (length != to - from) {
            byte[] resized = Arrays.copyOf(bytes, bytes.length + length - (to - from));
            System.arraycopy(bytes, to, resized, from + length, bytes.length - to);
            if (end == End.SMALLEST) {
                resized[SMALLEST_LENGTH_AT] = (byte) length;
            }
            bytes = resized;
        }
        System.arraycopy(source, start, bytes, from, length);
    }

    void forgetExtremes() {
        bytes = Arrays.copyOf(bytes, SMALLEST_AT);
        bytes[SMALLEST_LENGTH_AT] = 0;
    }

    private int compare(End end, byte[] key) {
        return KeyWords.compare(
                bytes, from(end), to(end), key, Math.min(key.length, FIRST_PIECE_BYTES));
    }

    private int from(End end) {
        return end == End.SMALLEST ? SMALLEST_AT : SMALLEST_AT + bytes[SMALLEST_LENGTH_AT];
    }

    private int to(End end) {
        return end == End.SMALLEST ? from(End.LARGEST) : bytes.length;
    }
}
