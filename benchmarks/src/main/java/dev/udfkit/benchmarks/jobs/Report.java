package dev.udfkit.benchmarks.jobs;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.stream.Collectors;

/** A Markdown table, printed as it is measured. One without rows prints nothing. */
public final class Report {
    private final String[] columns;
    private boolean started;

    public Report(String... columns) {
        this.columns = columns;
    }

    public void row(Object... cells) {
        if (!started) {
            System.out.println();
            print(columns);
            System.out.println("|---".repeat(columns.length) + "|");
            started = true;
        }
        print(cells);
    }

    private static void print(Object[] cells) {
        System.out.println(
                Arrays.stream(cells)
                        .map(Report::text)
                        .collect(Collectors.joining(" | ", "| ", " |")));
    }

    /** A round shorter than the tick of the process's clock can leave a ratio undefined. */
    private static String text(Object cell) {
        return cell instanceof Double && Double.isFinite((Double) cell)
                ? new BigDecimal((Double) cell, new MathContext(3)).toPlainString()
                : cell.toString();
    }
}
