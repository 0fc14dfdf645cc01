package dev.udfkit.sdk.internal.keys;

import java.util.Arrays;

/**
 * Writes fields so that keys, compared as unsigned bytes, sort as their fields do. No field is a
 * prefix of another, so a later field only breaks ties. Savepoints hold these bytes.
 */
final class KeyWriter {
    /** A number's first byte lies above this by its length, or below if it is negative. */
    static final int ZERO = 0x80;

    static final byte END = 0;
    static final byte ESCAPE = 1;

    private byte[] bytes;
    private int length;

    /** A key of exactly the expected length is never copied. */
    KeyWriter(int expectedBytes) {
        bytes = new byte[expectedBytes];
    }

    /** How many bytes {@link #writeLong} writes. */
    static int lengthOf(long value) {
        return 1 + Long.BYTES - Long.numberOfLeadingZeros(value < 0 ? ~value : value) / Byte.SIZE;
    }

    void writeByte(int value) {
        reserve(1);
        bytes[length++] = (byte) value;
    }

    void writeLong(long value) {
        int width = lengthOf(value) - 1;
        reserve(1 + width);
        bytes[length++] = (byte) (value < 0 ? ZERO - 1 - width : ZERO + width);
        if (width == Long.BYTES) {
            KeyWords.set(bytes, length, value);
        } else {
            for (int i = 0; i < width; i++) {
                bytes[length + i] = (byte) (value >> (Byte.SIZE * (width - 1 - i)));
            }
        }
        length += width;
    }

    void writeBytes(byte[] value) {
        reserve(value.length + 1);
        for (byte next : value) {
            if (next == END || next == ESCAPE) {
                writeByte(ESCAPE);
                writeByte(next + 1);
            } else {
                writeByte(next);
            }
        }
        writeByte(END);
    }

    byte[] toKey() {
        return length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(length + more, 2 * length));
        }
    }
}
