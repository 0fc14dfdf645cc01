package dev.udfkit.sdk.tally;

import dev.udfkit.sdk.internal.keys.Keys;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An argument that is the same in every row of a group, such as the rank of a percentile. Flink
 * passes a literal to {@code accumulate} with each row, and never to {@code getValue}.
 *
 * @param <T> the value
 */
public final class Constant<T> extends Tally {
    private static final long serialVersionUID = 1L;

    // The cell lists values, each after its number of rows and its length. There is one, unless a
    // partial accumulator has seen the rows of one value leave and those of another come.
    private static final int KEY_AT = Long.BYTES + Integer.BYTES;

    Constant(Declarations owner, Directory.Entry entry) {
        super(owner, entry);
    }

    /**
     * Notes the value of this row. NULL is skipped.
     *
     * @throws IllegalArgumentException if another row of the group has another value
     */
    public void set(Tallies group, @Nullable T value) {
        if (value != null) {
            byte[] key = Keys.of(value);
            byte[] entry = new byte[KEY_AT + key.length];
            Cells.setLong(entry, 0, sign(group));
            Cells.setInt(entry, Long.BYTES, key.length);
            System.arraycopy(key, 0, entry, KEY_AT, key.length);
            add(group.accumulator(), entry);
        }
    }

    /** The value, or null if no row has one. */
    public @Nullable T get(Tallies group) {
        byte[] cells = read(group);
        // Under a TTL, retractions of expired rows can bring the count to 0 while values remain.
        if (Cells.length(cells, cell) == 0
                || (Cells.count(cells, cell) == 0 && !group.accumulator().canExpire(layout()))) {
            return null;
        }
        return Keys.value(cells, Cells.from(cells, cell) + KEY_AT);
    }

    @Override
    void merge(TallyAccumulator accumulator, TallyAccumulator other) {
        byte[] entries = Cells.content(other.cells(layout()), cell);
        if (entries.length > 0) {
            add(accumulator, entries);
        }
    }

    private void add(TallyAccumulator accumulator, byte[] entries) {
        byte[] cells = write(accumulator);
        int from = Cells.from(cells, cell);
        int to = from + Cells.length(cells, cell);
        if (from == to) {
            accumulator.replace(cell, entries);
        } else if (entries.length == KEY_AT + Cells.getInt(entries, Long.BYTES)
                && Arrays.equals(
                        cells, from + Long.BYTES, to, entries, Long.BYTES, entries.length)) {
            Cells.addToCount(cells, cell, Cells.getLong(entries, 0));
        } else {
            Map<ByteBuffer, Long> rows = new LinkedHashMap<>();
            addTo(rows, Cells.content(cells, cell));
            addTo(rows, entries);
            store(accumulator, rows);
        }
    }

    private static void addTo(Map<ByteBuffer, Long> rows, byte[] entries) {
        ByteBuffer in = ByteBuffer.wrap(entries).order(ByteOrder.LITTLE_ENDIAN);
        while (in.hasRemaining()) {
            long count = in.getLong();
            byte[] key = new byte[in.getInt()];
            in.get(key);
            rows.merge(ByteBuffer.wrap(key), count, Long::sum);
        }
    }

    /** Puts the value with the most rows first. */
    private void store(TallyAccumulator accumulator, Map<ByteBuffer, Long> rows) {
        rows.values().removeIf(count -> count == 0);
        if (rows.values().stream().map(Long::signum).distinct().count() < rows.size()) {
            throw new IllegalArgumentException(
                    "Two rows of one group differ in "
                            + this
                            + ", which is a constant. Pass a literal, or a column that the query groups by."
                            + " In a test of the laws, name the value with withConstant."
                            + " See docs/tallies.md#rules in udfkit.");
        }
        int length = rows.keySet().stream().mapToInt(key -> KEY_AT + key.remaining()).sum();
        ByteBuffer out = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        rows.entrySet().stream()
                .sorted(Map.Entry.<ByteBuffer, Long>comparingByValue().reversed())
                .forEachOrdered(
                        row ->
                                out.putLong(row.getValue())
                                        .putInt(row.getKey().remaining())
                                        .put(row.getKey().duplicate()));
        accumulator.replace(cell, out.array());
    }
}
