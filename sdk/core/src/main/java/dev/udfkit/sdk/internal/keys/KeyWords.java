package dev.udfkit.sdk.internal.keys;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads, writes and compares keys eight bytes at a time. */
public final class KeyWords {
    private static final VarHandle WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private KeyWords() {}

    private static long at(byte[] bytes, int from) {
        return (long) WORDS.get(bytes, from);
    }

    static void set(byte[] bytes, int from, long word) {
        WORDS.set(bytes, from, word);
    }

    /** The first eight bytes of a key, padded with zeros. They decide most comparisons. */
    public static long first(byte[] source, int from, int to) {
        int length = to - from;
        if (length >= Long.BYTES) {
            return at(source, from);
        }
        if (length > 0 && to >= Long.BYTES) {
            return at(source, to - Long.BYTES) << (Long.SIZE - Byte.SIZE * length);
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= Byte.toUnsignedLong(source[from + i]) << (Long.SIZE - Byte.SIZE * (i + 1));
        }
        return word;
    }

    /** Compares a range of stored bytes with the first {@code length} bytes of a key. */
    public static int compare(byte[] stored, int from, int to, byte[] key, int length) {
        int order = Long.compareUnsigned(first(stored, from, to), first(key, 0, length));
        return order != 0 ? order : Arrays.compareUnsigned(stored, from, to, key, 0, length);
    }
}
