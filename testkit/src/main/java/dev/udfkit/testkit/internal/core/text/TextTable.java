package dev.udfkit.testkit.internal.core.text;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Left-aligned columns, indented by two spaces. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();

    public void add(List<String> cells) {
        rows.add(cells);
    }

    public void add(String... cells) {
        add(List.of(cells));
    }

    @Override
    public String toString() {
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            // A row's last cell may run on under the columns that it leaves out.
            for (int i = 0; i < (row.size() == widths.length ? row.size() : row.size() - 1); i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        StringJoiner text = new StringJoiner("\n");
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                line.append("  ")
                        .append(row.get(i))
                        .append(" ".repeat(Math.max(0, widths[i] - row.get(i).length())));
            }
            text.add(line.toString().stripTrailing());
        }
        return text.toString();
    }
}
