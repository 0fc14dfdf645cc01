package dev.udfkit.testkit.internal.core.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls that a scenario made, printed with a column for each accumulator. */
public final class CallTrace {
    private static final int SHOWN_AT_EACH_END = 20;

    /** Of a longer stretch of like calls, only so many are shown, and the last. */
    private static final int SHOWN_OF_A_STRETCH = 3;

    private static final int LONGEST_STRETCH_SHOWN = 12;

    private final List<Stretch> first = new ArrayList<>();
    private final Deque<Stretch> last = new ArrayDeque<>();
    private @Nullable Stretch current;
    private int count;
    private @Nullable Object timeline;

    /** The detail follows the method's name, and is turned into text only for a failure. */
    public synchronized void add(String column, String method, Object detail) {
        if (current == null || !current.column.equals(column) || !current.method.equals(method)) {
            current = new Stretch(count + 1, column, method);
            (first.size() < SHOWN_AT_EACH_END ? first : last).add(current);
            if (last.size() > SHOWN_AT_EACH_END) {
                last.remove();
            }
        }
        count++;
        current.add(detail);
    }

    /** For calls that have a table of their own, as a timeline does. The last one stands. */
    public synchronized void show(Object calls) {
        timeline = calls;
    }

    @Override
    public synchronized String toString() {
        if (count == 0 || timeline != null) {
            return Objects.toString(timeline, "");
        }
        List<Stretch> stretches = new ArrayList<>(first);
        stretches.addAll(last);
        List<String> header = new ArrayList<>(List.of("step"));
        stretches.stream().map(stretch -> stretch.column).distinct().forEach(header::add);
        TextTable table = new TextTable();
        table.add(header);
        int next = 1;
        for (Stretch stretch : stretches) {
            if (stretch.start != next) {
                table.add("...");
            }
            stretch.rows()
                    .forEach(
                            (step, text) -> {
                                List<String> cells =
                                        new ArrayList<>(Collections.nCopies(header.size(), ""));
                                cells.set(0, step);
                                cells.set(header.lastIndexOf(stretch.column), text);
                                table.add(cells);
                            });
            next = stretch.start + stretch.size;
        }
        return table.toString();
    }

    /** Calls of one method on one accumulator, one after the other. */
    private static final class Stretch {
        final int start;
        final String column;
        final String method;
        final List<Object> details = new ArrayList<>(1);
        int size;

        Stretch(int start, String column, String method) {
            this.start = start;
            this.column = column;
            this.method = method;
        }

        void add(Object detail) {
            if (++size > LONGEST_STRETCH_SHOWN) {
                details.remove(details.size() - 1);
            }
            details.add(detail);
        }

        /** The text of each row, by its step. */
        Map<String, String> rows() {
            Map<String, String> rows = new LinkedHashMap<>();
            int shown = size > LONGEST_STRETCH_SHOWN ? SHOWN_OF_A_STRETCH : size;
            for (int i = 0; i < shown; i++) {
                rows.put(String.valueOf(start + i), method + details.get(i));
            }
            if (shown < size) {
                rows.put("...", String.format(Locale.ROOT, "(%,d more)", size - shown - 1));
                rows.put(
                        String.valueOf(start + size - 1), method + details.get(details.size() - 1));
            }
            return rows;
        }
    }
}
