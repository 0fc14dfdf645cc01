package dev.udfkit.examples.runner;

import static java.util.stream.Collectors.joining;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.io.PrintStream;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** Prints each changelog as a table. */
public final class PrintedReport implements Report {
    /** Columns are aligned a page at a time, so that a long changelog takes no more memory. */
    private static final int PAGE_ROWS = 1000;

    private final PrintStream out;

    public PrintedReport(PrintStream out) {
        this.out = out;
    }

    @Override
    public void text(String text) {
        out.println(text);
    }

    @Override
    public void changelog(List<String> columns, Iterator<Row> rows) {
        List<String> header = new ArrayList<>(List.of("op"));
        header.addAll(columns);
        do {
            List<List<String>> page = new ArrayList<>(List.of(header));
            while (page.size() <= PAGE_ROWS && rows.hasNext()) {
                Row row = rows.next();
                List<String> cells = new ArrayList<>(List.of(row.getKind().shortString()));
                fields(row).forEach(cells::add);
                page.add(cells);
            }
            out.print(aligned(page));
        } while (rows.hasNext());
    }

    private static String aligned(List<List<String>> page) {
        int[] widths = new int[page.get(0).size()];
        for (List<String> cells : page) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], width(cells.get(i)));
            }
        }
        StringBuilder table = new StringBuilder("\n");
        for (List<String> cells : page) {
            StringBuilder line = new StringBuilder("    ");
            for (int i = 0; i < widths.length; i++) {
                line.append(cells.get(i)).append(" ".repeat(widths[i] - width(cells.get(i)) + 2));
            }
            table.append(line.toString().stripTrailing()).append('\n');
        }
        return table.toString();
    }

    private static Stream<String> fields(Row row) {
        return IntStream.range(0, row.getArity()).mapToObj(i -> cell(row.getField(i)));
    }

    private static String cell(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        }
        if (value instanceof Row) {
            return fields((Row) value).collect(joining(", ", "(", ")"));
        }
        if (value instanceof LocalDateTime) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME
                    .format((LocalDateTime) value)
                    .replace('T', ' ');
        }
        return value.equals("") ? "''" : value.toString();
    }

    /** A terminal gives Chinese characters and emoji two columns. */
    private static int width(String text) {
        return text.codePoints()
                .map(c -> UCharacter.getIntPropertyValue(c, UProperty.EAST_ASIAN_WIDTH))
                .map(width -> width == UCharacter.EastAsianWidth.WIDE ? 2 : 1)
                .sum();
    }
}
