package dev.udfkit.testkit.internal.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The calls that a scenario made, printed with a column for each accumulator. */
public final class Trace {
    private static final int SHOWN_AT_EACH_END = 20;

    private final List<Call> calls = new ArrayList<>();

    /** The detail follows the method's name, and is turned into text only for a failure. */
    public synchronized void add(String column, String method, Object detail) {
        calls.add(new Call(column, method, detail));
    }

    @Override
    public synchronized String toString() {
        if (calls.isEmpty()) {
            return "";
        }
        List<String> header = new ArrayList<>(List.of("step"));
        calls.stream().map(call -> call.column).distinct().forEach(header::add);
        TextTable table = new TextTable();
        table.add(header);
        for (int i = 0; i < calls.size(); i++) {
            if (i < SHOWN_AT_EACH_END || i >= calls.size() - SHOWN_AT_EACH_END) {
                List<String> cells = new ArrayList<>(Collections.nCopies(header.size(), ""));
                cells.set(0, String.valueOf(i + 1));
                cells.set(
                        header.lastIndexOf(calls.get(i).column),
                        calls.get(i).method + calls.get(i).detail);
                table.add(cells);
            } else if (i == SHOWN_AT_EACH_END) {
                table.add("...");
            }
        }
        return table.toString();
    }

    private static final class Call {
        final String column;
        final String method;
        final Object detail;

        Call(String column, String method, Object detail) {
            this.column = column;
            this.method = method;
            this.detail = detail;
        }
    }
}
