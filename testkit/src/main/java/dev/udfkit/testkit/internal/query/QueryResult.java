package dev.udfkit.testkit.internal.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.example.Changelog;
import dev.udfkit.testkit.internal.flink.Literals;
import dev.udfkit.testkit.internal.flink.SqlType;
import dev.udfkit.testkit.internal.function.Metrics;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.report.Report;
import dev.udfkit.testkit.internal.report.TextTable;
import dev.udfkit.testkit.internal.scenario.Step;
import dev.udfkit.testkit.internal.value.Bag;
import dev.udfkit.testkit.internal.value.Closeness;
import dev.udfkit.testkit.internal.value.Misfit;
import dev.udfkit.testkit.internal.value.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/** The changelog of a finished query. */
public final class QueryResult {
    private final DataType rowType;
    private final List<Step> changelog;
    private final Metrics metrics;
    private final ClassLoader classLoader;

    QueryResult(DataType rowType, List<Step> changelog, Metrics metrics, ClassLoader classLoader) {
        this.rowType = rowType;
        this.changelog = changelog;
        this.metrics = metrics;
        this.classLoader = classLoader;
    }

    public Metrics metrics() {
        return metrics;
    }

    public void expectChangelog(Changelog literals) {
        List<Step> expected =
                read(
                        () ->
                                literals.withoutWatermarks()
                                        .read(
                                                rowType.getChildren(),
                                                Literals.exact(classLoader),
                                                false));
        int same = 0;
        while (same < Math.min(expected.size(), changelog.size())
                && expected.get(same).kind() == changelog.get(same).kind()
                && Closeness.TIGHT.matches(expected.get(same).row(), changelog.get(same).row())) {
            same++;
        }
        if (same < Math.max(expected.size(), changelog.size())) {
            TextTable table = new TextTable();
            table.add("", "expected", "but was");
            for (int i = Math.max(0, same - 10);
                    i < Math.min(same + 20, Math.max(expected.size(), changelog.size()));
                    i++) {
                table.add(
                        (i == same ? "> " : "  ") + (i + 1),
                        i < expected.size() ? expected.get(i).toString() : "",
                        i < changelog.size() ? changelog.get(i).toString() : "");
            }
            throw new Report("The query's changelog differs from change " + (same + 1) + " on.")
                    .paragraph(table)
                    .toError(null);
        }
    }

    public void expectTable(List<Row> literals) {
        Bag expected =
                Bag.of(
                        read(
                                () ->
                                        literals.stream()
                                                .map(
                                                        row ->
                                                                Literals.exact(classLoader)
                                                                        .read(row, rowType))
                                                .collect(toList())));
        if (!Closeness.TIGHT.matches(expected, table())) {
            Report report = new Report("The query ends with other rows.");
            new Mismatch(expected, "", table()).addTo(report);
            throw report.toError(null);
        }
    }

    public List<Row> changelogAsRows() {
        return asRows(changelog);
    }

    public List<Row> tableAsRows() {
        Bag table = table();
        if (!table.strayRetractions().isEmpty()) {
            throw new AssertionError("The query's changelog adds up to no table: " + table + ".");
        }
        return asRows(
                table.rows().stream()
                        .map(row -> new Step(RowKind.INSERT, (Struct) requireNonNull(row), 0))
                        .collect(toList()));
    }

    private Bag table() {
        Bag table = new Bag();
        for (Step change : changelog) {
            if (change.adds()) {
                table.add(change.row());
            } else {
                table.retract(change.row());
            }
        }
        return table;
    }

    private List<Row> asRows(List<Step> steps) {
        SqlType type = new SqlType(rowType, classLoader);
        List<Row> rows = new ArrayList<>();
        for (Step step : steps) {
            Row row = (Row) requireNonNull(type.toJava(step.row()));
            row.setKind(step.kind());
            rows.add(row);
        }
        return rows;
    }

    private <T> T read(Supplier<T> expectation) {
        try {
            return expectation.get();
        } catch (Misfit e) {
            throw new AssertionError(
                    "The query gives rows of "
                            + rowType.getLogicalType().asSummaryString()
                            + ", so never the expected ones: "
                            + e.getMessage()
                            + ".",
                    e);
        }
    }
}
