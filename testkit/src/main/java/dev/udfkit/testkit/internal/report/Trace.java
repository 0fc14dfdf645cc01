package dev.udfkit.testkit.internal.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** The calls that a scenario made, printed with a column for each accumulator. */
public final class Trace {
    private static final int SHOWN_AT_EACH_END = 20;

    private final List<Call> first = new ArrayList<>();
    private final Deque<Call> last = new ArrayDeque<>();
    private int count;

    /** The detail follows the method's name, and is turned into text only for a failure. */
    public synchronized void add(String column, String method, Object detail) {
        (++count <= SHOWN_AT_EACH_END ? first : last).add(new Call(count, column, method, detail));
        if (last.size() > SHOWN_AT_EACH_END) {
            last.remove();
        }
    }

    @Override
    public synchronized String toString() {
        if (count == 0) {
            return "";
        }
        List<Call> calls = new ArrayList<>(first);
        calls.addAll(last);
        List<String> header = new ArrayList<>(List.of("step"));
        calls.stream().map(call -> call.column).distinct().forEach(header::add);
        TextTable table = new TextTable();
        table.add(header);
        for (Call call : calls) {
            List<String> cells = new ArrayList<>(Collections.nCopies(header.size(), ""));
            cells.set(0, String.valueOf(call.number));
            cells.set(header.lastIndexOf(call.column), call.method + call.detail);
            table.add(cells);
            if (call.number == SHOWN_AT_EACH_END && count > calls.size()) {
                table.add("...");
            }
        }
        return table.toString();
    }

    private static final class Call {
        final int number;
        final String column;
        final String method;
        final Object detail;

        Call(int number, String column, String method, Object detail) {
            this.number = number;
            this.column = column;
            this.method = method;
            this.detail = detail;
        }
    }
}
