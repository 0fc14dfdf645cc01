package dev.udfkit.sdk.internal.keys;

import static dev.udfkit.sdk.internal.keys.KeyWriter.END;
import static dev.udfkit.sdk.internal.keys.KeyWriter.ESCAPE;
import static dev.udfkit.sdk.internal.keys.KeyWriter.ZERO;

/** Reads what {@link KeyWriter} wrote. */
final class KeyReader {
    private final byte[] key;
    private int position;

    KeyReader(byte[] key, int from) {
        this.key = key;
        this.position = from;
    }

    int readByte() {
        return Byte.toUnsignedInt(key[position++]);
    }

    long readLong() {
        int first = readByte();
        int width = first < ZERO ? ZERO - 1 - first : first - ZERO;
        long digits =
                width == 0
                        ? 0
                        : KeyWords.first(key, position, position + width)
                                >>> (Long.SIZE - Byte.SIZE * width);
        position += width;
        return first < ZERO && width < Long.BYTES ? digits | (-1L << (Byte.SIZE * width)) : digits;
    }

    byte[] readBytes() {
        int length = 0;
        for (int i = position; key[i] != END; i += key[i] == ESCAPE ? 2 : 1) {
            length++;
        }
        byte[] value = new byte[length];
        for (int i = 0; i < length; i++) {
            int next = readByte();
            value[i] = (byte) (next == ESCAPE ? readByte() - 1 : next);
        }
        position++;
        return value;
    }
}
