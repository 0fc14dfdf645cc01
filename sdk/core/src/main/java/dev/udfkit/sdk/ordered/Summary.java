package dev.udfkit.sdk.ordered;

import static dev.udfkit.sdk.ordered.TreeEditor.FIRST_PIECE_BYTES;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What an accumulator knows about the pages outside it: the last id, whether any has expired, and
 * the smallest and largest key, so that asking for those reads no page. Of a long key it keeps the
 * first piece, or every row would pay for the length.
 *
 * <p>All this shares one array, because Flink converts each field of an accumulator twice a row.
 * Savepoints hold it. It is replaced, never edited.
 */
final class Summary {
    private static final int EXPIRED_AT = 8;
    private static final int SMALLEST_LENGTH_AT = 9;
    private static final int SMALLEST_AT = 10;

    private static final byte[] UNKNOWN = {};
    private static final byte[] BLANK = new byte[SMALLEST_AT];

    private byte[] bytes;

    Summary(byte @Nullable [] stored) {
        this.bytes = stored == null ? BLANK : stored;
    }

    byte @Nullable [] stored() {
        return bytes == BLANK ? null : bytes;
    }

    long nextPageId() {
        bytes = bytes.clone();
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return buffer.putLong(0, buffer.getLong(0) + 1).getLong(0);
    }

    boolean hasExpired() {
        return bytes[EXPIRED_AT] != 0;
    }

    /** Notes that a page has gone, and perhaps an extreme with it. */
    void expired() {
        bytes = Arrays.copyOf(bytes, SMALLEST_AT);
        bytes[EXPIRED_AT] = 1;
        bytes[SMALLEST_LENGTH_AT] = 0;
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

    void added(byte[] key) {
        if (knows(End.SMALLEST) && compare(key, End.SMALLEST) < 0) {
            remember(End.SMALLEST, key);
        } else if (knows(End.LARGEST) && compare(key, End.LARGEST) > 0) {
            remember(End.LARGEST, key);
        }
    }

    void removed(byte[] key) {
        if (knows(End.SMALLEST) && compare(key, End.SMALLEST) == 0) {
            forget(End.SMALLEST);
        }
        if (knows(End.LARGEST) && compare(key, End.LARGEST) == 0) {
            forget(End.LARGEST);
        }
    }

    void remember(End end, byte[] key) {
        int length = Math.min(key.length, FIRST_PIECE_BYTES);
        int from = from(end);
        int after = bytes.length - to(end);
        byte[] replaced = Arrays.copyOf(bytes, from + length + after);
        System.arraycopy(key, 0, replaced, from, length);
        System.arraycopy(bytes, to(end), replaced, from + length, after);
        if (end == End.SMALLEST) {
            replaced[SMALLEST_LENGTH_AT] = (byte) length;
        }
        bytes = replaced;
    }

    private void forget(End end) {
        remember(end, UNKNOWN);
    }

    private int compare(byte[] key, End end) {
        return Arrays.compareUnsigned(
                key, 0, Math.min(key.length, FIRST_PIECE_BYTES), bytes, from(end), to(end));
    }

    private int from(End end) {
        return end == End.SMALLEST ? SMALLEST_AT : SMALLEST_AT + bytes[SMALLEST_LENGTH_AT];
    }

    private int to(End end) {
        return end == End.SMALLEST ? from(End.LARGEST) : bytes.length;
    }
}
