package dev.udfkit.testkit.internal.sql.query;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.text.TextTable;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** Rows under their column names, each with a word on what it is. */
public final class RowTable {
    private static final int MOST_ROWS = 20;
    private static final int LONGEST_CELL = 200;

    private final TextTable table = new TextTable();

    public RowTable(List<String> columns) {
        addLine("", columns.stream());
    }

    @CanIgnoreReturnValue
    public RowTable add(String label, List<Struct> rows) {
        rows.stream()
                .limit(MOST_ROWS)
                .forEach(row -> addLine(label, row.fields().stream().map(ValueText::of)));
        if (rows.size() > MOST_ROWS) {
            table.add(label + ": " + Report.count(rows.size() - MOST_ROWS, "more row"));
        }
        return this;
    }

    private void addLine(String label, Stream<String> cells) {
        table.add(
                Stream.concat(
                                Stream.of(label),
                                cells.map(
                                        cell ->
                                                StringUtils.abbreviateMiddle(
                                                        cell, "...", LONGEST_CELL)))
                        .collect(toList()));
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
