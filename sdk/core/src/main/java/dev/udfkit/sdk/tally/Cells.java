package dev.udfkit.sdk.tally;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/**
 * The stored array of a group: a header, a table of where each cell starts, and the cells. A cell
 * is named by the position of its entry in that table. docs/formats.md describes the format.
 */
final class Cells {
    /** From one cell's name to the next one's. */
    static final int NEXT = Integer.BYTES;

    private static final VarHandle INTS =
            MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle DOUBLES =
            MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

    private Cells() {}

    static byte[] of(byte[] header, List<byte[]> contents) {
        int at = header.length + NEXT * (contents.size() + 1);
        byte[] cells = Arrays.copyOf(header, at + contents.stream().mapToInt(c -> c.length).sum());
        int cell = header.length;
        for (byte[] content : contents) {
            setInt(cells, cell, at);
            System.arraycopy(content, 0, cells, at, content.length);
            cell += NEXT;
            at += content.length;
        }
        setInt(cells, cell, at);
        return cells;
    }

    static int from(byte[] cells, int cell) {
        return getInt(cells, cell);
    }

    static int length(byte[] cells, int cell) {
        return from(cells, cell + NEXT) - from(cells, cell);
    }

    static byte[] content(byte[] cells, int cell) {
        return Arrays.copyOfRange(cells, from(cells, cell), from(cells, cell + NEXT));
    }

    /** Works in place if the length stays. */
    static byte[] replace(byte[] cells, int cell, byte[] content) {
        int from = from(cells, cell);
        int to = from(cells, cell + NEXT);
        int growth = content.length - (to - from);
        byte[] changed = cells;
        if (growth != 0) {
            changed = Arrays.copyOf(cells, cells.length + growth);
            System.arraycopy(cells, to, changed, to + growth, cells.length - to);
            int tableEnd = from(cells, Directory.headerLength(cells));
            for (int later = cell + NEXT; later < tableEnd; later += NEXT) {
                setInt(changed, later, from(cells, later) + growth);
            }
        }
        System.arraycopy(content, 0, changed, from, content.length);
        return changed;
    }

    static int getInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    static void setInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    static long getLong(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    static void setLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    static double getDouble(byte[] bytes, int at) {
        return (double) DOUBLES.get(bytes, at);
    }

    static void setDouble(byte[] bytes, int at, double value) {
        DOUBLES.set(bytes, at, value);
    }

    /** Some zeros for the caller to fill, and then a number. */
    static byte[] endingIn(int prefixBytes, BigInteger number) {
        byte[] digits = number.toByteArray();
        byte[] content = new byte[prefixBytes + digits.length];
        System.arraycopy(digits, 0, content, prefixBytes, digits.length);
        return content;
    }

    /** The number that a cell ends in. */
    static BigInteger ending(byte[] cells, int cell, int prefixBytes) {
        return new BigInteger(
                cells, from(cells, cell) + prefixBytes, length(cells, cell) - prefixBytes);
    }

    /** A cell that holds one long. */
    static long count(byte[] cells, int cell) {
        return getLong(cells, from(cells, cell));
    }

    static void addToCount(byte[] cells, int cell, long by) {
        int at = from(cells, cell);
        setLong(cells, at, getLong(cells, at) + by);
    }
}
