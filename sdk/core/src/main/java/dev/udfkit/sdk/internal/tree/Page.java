package dev.udfkit.sdk.internal.tree;

import dev.udfkit.sdk.internal.keys.KeyWords;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sorted run of entries, searched and edited in its stored form. docs/formats.md describes that
 * form, which savepoints hold: any change to it needs a new {@link #VERSION}.
 *
 * <p>An edit works in place where it can, since copying a page would cost more than the rest of a
 * row. Either way, only the page that it returns may be used afterwards.
 */
final class Page {
    static final byte VERSION = 1;

    private static final VarHandle LONGS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final VarHandle CHARS =
            MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int KIND_AT = 1;
    private static final int COUNT_AT = 2;
    private static final int WIDTHS_AT = 4;
    private static final int SIZE_AT = 8;
    private static final int DISTINCT_AT = 16;
    private static final int KEY_LENGTH_AT = 24;
    private static final int SLOTS_AT = 25;

    static final Page EMPTY = of(false, List.of());

    private final byte[] bytes;

    // The widths of a slot's four numbers. Without the first, all keys have one length.
    private final byte endWidth;
    private final byte sizeWidth;
    private final byte distinctWidth;
    private final byte childWidth;
    private final byte keyLength;
    private final int stride;
    private int count;

    private Page(byte[] bytes) {
        this.bytes = bytes;
        this.endWidth = bytes[WIDTHS_AT];
        this.sizeWidth = bytes[WIDTHS_AT + 1];
        this.distinctWidth = bytes[WIDTHS_AT + 2];
        this.childWidth = bytes[WIDTHS_AT + 3];
        this.keyLength = bytes[KEY_LENGTH_AT];
        this.stride = endWidth + sizeWidth + distinctWidth + childWidth;
        this.count = (char) CHARS.get(bytes, COUNT_AT);
    }

    static Page read(byte[] bytes) {
        if (bytes[0] != VERSION) {
            throw new IllegalStateException(
                    String.format(
                            "This ordered state has format version %d, and this udfkit-sdk reads version %d."
                                    + " Restore it with the release that wrote it, or a later one."
                                    + " See docs/formats.md#ordered-state in udfkit.",
                            bytes[0], VERSION));
        }
        return new Page(bytes);
    }

    /** Builds a page with the narrowest columns that hold the entries. */
    static Page of(boolean branch, List<Entry> entries) {
        int firstLength = entries.isEmpty() ? 0 : entries.get(0).key.length;
        boolean oneLength = firstLength > 0 && firstLength <= Byte.MAX_VALUE;
        int keyBytes = 0;
        long sizes = 0;
        long repeats = 0;
        long children = 0;
        for (Entry entry : entries) {
            keyBytes += entry.key.length;
            oneLength &= entry.key.length == firstLength;
            sizes |= entry.size - 1;
            repeats |= entry.distinct - 1;
            children |= entry.child;
        }
        byte[] widths = {
            oneLength ? 0 : width(keyBytes), width(sizes), width(repeats), width(children)
        };
        int stride = widths[0] + widths[1] + widths[2] + widths[3];
        byte[] bytes = new byte[SLOTS_AT + entries.size() * stride + keyBytes];
        bytes[0] = VERSION;
        bytes[KIND_AT] = (byte) (branch ? 1 : 0);
        CHARS.set(bytes, COUNT_AT, (char) entries.size());
        System.arraycopy(widths, 0, bytes, WIDTHS_AT, widths.length);
        bytes[KEY_LENGTH_AT] = (byte) (oneLength ? firstLength : 0);

        Page page = new Page(bytes);
        int keyStart = 0;
        for (int i = 0; i < entries.size(); i++) {
            page.fill(i, keyStart, entries.get(i));
            keyStart += entries.get(i).key.length;
        }
        return page;
    }

    /** The stored form, which may end in some unused zeros. */
    byte[] bytes() {
        return bytes;
    }

    int usedBytes() {
        return keyAt(count);
    }

    Page copy() {
        return new Page(bytes.clone());
    }

    boolean isBranch() {
        return bytes[KIND_AT] != 0;
    }

    boolean isEmpty() {
        return count == 0;
    }

    int entryCount() {
        return count;
    }

    /** The number of values in and below this page, with duplicates. */
    long size() {
        return (long) LONGS.get(bytes, SIZE_AT);
    }

    long size(int index) {
        return get(sizeAt(index), sizeWidth) + 1;
    }

    long distinct() {
        return (long) LONGS.get(bytes, DISTINCT_AT);
    }

    long distinct(int index) {
        return get(distinctAt(index), distinctWidth) + 1;
    }

    /** The id of the page that an entry points to, or 0 if the entry is a value. */
    long child(int index) {
        return get(childAt(index), childWidth);
    }

    int indexAt(End end) {
        return end == End.SMALLEST ? 0 : count - 1;
    }

    boolean hasChildren() {
        return childWidth != 0;
    }

    byte[] key(int index) {
        return Arrays.copyOfRange(bytes, keyAt(index), keyAt(index + 1));
    }

    /** Where an entry's key starts in {@link #bytes}. */
    int keyAt(int index) {
        return keysAt() + keyStart(index);
    }

    List<Entry> entries() {
        List<Entry> entries = new ArrayList<>(count + 1);
        for (int i = 0; i < count; i++) {
            entries.add(new Entry(key(i), size(i), distinct(i), child(i)));
        }
        return entries;
    }

    /** A new page of the entries in a range. */
    Page slice(int from, int to) {
        if (stride != 0) {
            return of(isBranch(), entries().subList(from, to));
        }
        // Nothing but keys, as with most numbers.
        Page slice = new Page(Arrays.copyOf(bytes, SLOTS_AT + (to - from) * keyLength));
        System.arraycopy(bytes, keyAt(from), slice.bytes, SLOTS_AT, (to - from) * keyLength);
        slice.setCount(to - from);
        slice.addToTotals(slice.count - count, slice.count - count);
        return slice;
    }

    /**
     * Returns the index of the key, or the complement of the index at which it belongs.
     *
     * @param edge the end that the key is known to be at or beyond
     */
    int search(byte[] key, @Nullable End edge) {
        int keysAt = keysAt();
        // With this offset words sort as signed numbers, on which the loop can branch directly.
        long word = KeyWords.first(key, 0, key.length) + Long.MIN_VALUE;
        // A branch's first entry takes everything below its second, whatever its own key.
        int low = Math.max(isBranch() ? 1 : 0, edge == End.LARGEST ? count - 1 : 0);
        int high = Math.min(count - 1, edge == End.SMALLEST ? 0 : count);
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int from = keysAt + keyStart(middle);
            int to = endWidth == 0 ? from + keyLength : keysAt + keyStart(middle + 1);
            long other = KeyWords.first(bytes, from, to) + Long.MIN_VALUE;
            if (other < word) {
                low = middle + 1;
            } else if (other > word) {
                high = middle - 1;
            } else {
                int order = Arrays.compareUnsigned(bytes, from, to, key, 0, key.length);
                if (order == 0) {
                    return middle;
                } else if (order < 0) {
                    low = middle + 1;
                } else {
                    high = middle - 1;
                }
            }
        }
        return ~low;
    }

    Page insert(int index, Entry entry) {
        int length = entry.key.length;
        if (!(endWidth == 0
                        ? count > 0 && length == keyLength
                        : fits(keyStart(count) + length, endWidth))
                || !fits(entry.size - 1, sizeWidth)
                || !fits(entry.distinct - 1, distinctWidth)
                || !fits(entry.child, childWidth)) {
            List<Entry> entries = entries();
            entries.add(index, entry);
            return of(isBranch(), entries);
        }
        int used = usedBytes();
        int needed = used + stride + length;
        if (needed > bytes.length) {
            return resize(needed).insert(index, entry);
        }
        int slot = slotAt(index);
        int keyStart = keyStart(index);
        int key = keysAt() + keyStart;
        move(key, used, stride + length);
        move(slot, key, stride);
        setCount(count + 1);
        fill(index, keyStart, entry);
        shiftKeyEnds(index + 1, length);
        return this;
    }

    /** Without its last entry, a branch too becomes the empty leaf. */
    Page remove(int index) {
        if (count == 1) {
            return EMPTY;
        }
        int slot = slotAt(index);
        int key = keyAt(index);
        int length = keyStart(index + 1) - keyStart(index);
        int used = usedBytes();
        int needed = used - stride - length;
        addToTotals(-size(index), -distinct(index));
        move(slot + stride, key, -stride);
        move(key + length, used, -stride - length);
        Arrays.fill(bytes, needed, used, (byte) 0);
        setCount(count - 1);
        shiftKeyEnds(index, -length);
        return bytes.length > needed + 2 * spare(needed) ? resize(needed) : this;
    }

    Page recount(int index, long size, long distinct) {
        if (!fits(size - 1, sizeWidth) || !fits(distinct - 1, distinctWidth)) {
            List<Entry> entries = entries();
            entries.set(index, new Entry(key(index), size, distinct, child(index)));
            return of(isBranch(), entries);
        }
        addToTotals(size - size(index), distinct - distinct(index));
        set(sizeAt(index), sizeWidth, size - 1);
        set(distinctAt(index), distinctWidth, distinct - 1);
        return this;
    }

    private Page resize(int needed) {
        return new Page(Arrays.copyOf(bytes, needed + spare(needed)));
    }

    private static int spare(int needed) {
        return needed / 8;
    }

    private void move(int from, int to, int by) {
        if (by != 0) {
            System.arraycopy(bytes, from, bytes, from + by, to - from);
        }
    }

    private void setCount(int entries) {
        count = entries;
        CHARS.set(bytes, COUNT_AT, (char) entries);
    }

    private void fill(int index, int keyStart, Entry entry) {
        System.arraycopy(entry.key, 0, bytes, keysAt() + keyStart, entry.key.length);
        set(slotAt(index), endWidth, keyStart + entry.key.length);
        set(sizeAt(index), sizeWidth, entry.size - 1);
        set(distinctAt(index), distinctWidth, entry.distinct - 1);
        set(childAt(index), childWidth, entry.child);
        addToTotals(entry.size, entry.distinct);
    }

    private void shiftKeyEnds(int from, int by) {
        int end = keysAt();
        if (endWidth == Character.BYTES) { // Most pages of strings, and worth a loop of their own.
            for (int at = slotAt(from); at < end; at += stride) {
                CHARS.set(bytes, at, (char) ((char) CHARS.get(bytes, at) + by));
            }
        } else if (endWidth != 0) {
            for (int at = slotAt(from); at < end; at += stride) {
                set(at, endWidth, get(at, endWidth) + by);
            }
        }
    }

    private void addToTotals(long size, long distinct) {
        LONGS.set(bytes, SIZE_AT, size() + size);
        LONGS.set(bytes, DISTINCT_AT, distinct() + distinct);
    }

    private void set(int at, int width, long number) {
        for (int i = 0; i < width; i++) {
            bytes[at + i] = (byte) (number >>> (Byte.SIZE * i));
        }
    }

    /** Loads the eight bytes that end with the number: the header keeps that within the array. */
    private long get(int at, int width) {
        return width == 0
                ? 0
                : (long) LONGS.get(bytes, at + width - Long.BYTES)
                        >>> (Long.SIZE - Byte.SIZE * width);
    }

    private int keyStart(int index) {
        if (endWidth == 0) {
            return index * keyLength;
        }
        return index == 0 ? 0 : (int) get(slotAt(index - 1), endWidth);
    }

    private int keysAt() {
        return slotAt(count);
    }

    private int slotAt(int index) {
        return SLOTS_AT + index * stride;
    }

    private int sizeAt(int index) {
        return slotAt(index) + endWidth;
    }

    private int distinctAt(int index) {
        return sizeAt(index) + sizeWidth;
    }

    private int childAt(int index) {
        return distinctAt(index) + distinctWidth;
    }

    private static boolean fits(long number, int width) {
        return width(number) <= width;
    }

    private static byte width(long number) {
        return (byte) (Long.BYTES - Long.numberOfLeadingZeros(number) / Byte.SIZE);
    }
}
