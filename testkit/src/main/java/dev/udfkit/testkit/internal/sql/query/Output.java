package dev.udfkit.testkit.internal.sql.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.RowLayout;
import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.scenario.ScriptStep;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.text.TextTable;
import dev.udfkit.testkit.internal.core.value.Closeness;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.sql.sandbox.DeclaredTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/** A sink, or the result of a SELECT, and a test's expectations of it. */
public final class Output {
    private static final int CHANGES_BEFORE = 10;
    private static final int CHANGES_AFTER = 20;

    final List<SqlJob> writers;
    private final DeclaredTable sink;
    private final Function<SqlJob, JobOutput> run;
    private final ClassLoader classLoader;
    private final RowLayout layout;

    Output(DeclaredTable sink, List<SqlJob> writers, Function<SqlJob, JobOutput> run) {
        this.sink = sink;
        this.writers = writers;
        this.run = run;
        this.classLoader = writers.get(0).fixture.classLoader();
        this.layout = RowLayout.written(sink.schema);
    }

    public Optional<Finding> compareChangelog(List<ScriptStep> steps) {
        List<Event> actual = table().changelog();
        List<Event> expected = new ArrayList<>();
        Literals literals = Literals.exact(classLoader);
        List<DataType> types = layout.types();
        for (ScriptStep step : steps) {
            step.forEachRow(
                    (kind, row) ->
                            expected.add(
                                    Event.row(kind, read(() -> literals.readRow(row, types)), 0)));
        }
        int same = 0;
        while (same < Math.min(expected.size(), actual.size())
                && expected.get(same).kind() == actual.get(same).kind()
                && Closeness.TIGHT.matches(
                        expected.get(same).values(), actual.get(same).values())) {
            same++;
        }
        int longer = Math.max(expected.size(), actual.size());
        if (same < longer) {
            TextTable table = new TextTable();
            table.add("", "expected", "but was");
            for (int i = Math.max(0, same - CHANGES_BEFORE);
                    i < Math.min(same + CHANGES_AFTER, longer);
                    i++) {
                table.add(
                        (i == same ? "> " : "  ") + (i + 1),
                        i < expected.size() ? expected.get(i).toString() : "",
                        i < actual.size() ? actual.get(i).toString() : "");
            }
            return Optional.of(
                    Finding.of(
                            new Report(
                                            this
                                                    + " has another changelog from change "
                                                    + (same + 1)
                                                    + " on.")
                                    .paragraph(table)));
        }
        return Optional.empty();
    }

    public Optional<Finding> compareRows(List<Row> rows) {
        List<Struct> actual = finalRows();
        Literals literals = Literals.exact(classLoader);
        DataType type = layout.rowType();
        List<Struct> expected =
                rows.stream()
                        .map(row -> read(() -> (Struct) requireNonNull(literals.read(row, type))))
                        .collect(toList());
        RowDifference difference = new RowDifference(expected, actual, Closeness.TIGHT);
        if (!difference.isEmpty()) {
            writers.forEach(SqlJob::requireDeterministicUpdates);
            return Optional.of(
                    Finding.of(
                            new Report(
                                            this
                                                    + " ends with other rows: "
                                                    + difference.summary()
                                                    + ".")
                                    .paragraph(difference.asTable(layout.names()))));
        }
        return Optional.empty();
    }

    public List<Row> changelogAsRows() {
        return asRows(table().changelog().stream());
    }

    public List<Row> tableAsRows() {
        return asRows(finalRows().stream().map(row -> Event.row(RowKind.INSERT, row, 0)));
    }

    private ResultTable table() {
        return ResultTable.writtenBy(sink, writers, run);
    }

    private List<Struct> finalRows() {
        ResultTable table = table();
        List<Struct> stray = table.strayRetractions();
        if (!stray.isEmpty()) {
            throw new Report(this + " takes back rows that it does not have.")
                    .paragraph(
                            new RowTable(layout.names())
                                    .add("taken back", stray)
                                    .add("left over", table.rows()))
                    .paragraph(
                            "Either a table's script deletes a row that it has not inserted, or a function gives another result for the same arguments.")
                    .toError(null);
        }
        return table.rows();
    }

    private List<Row> asRows(Stream<Event> changes) {
        ConvertedType type = new ConvertedType(layout.rowType(), classLoader);
        return changes.map(
                        change -> {
                            Row row = (Row) requireNonNull(type.toJava(change.values()));
                            row.setKind(change.kind());
                            return row;
                        })
                .collect(toList());
    }

    private Struct read(Supplier<Struct> expectation) {
        try {
            return expectation.get();
        } catch (Misfit e) {
            throw new AssertionError(
                    this
                            + " has rows of "
                            + layout
                            + ", so never the expected ones: "
                            + e.getMessage()
                            + ".",
                    e);
        }
    }

    /** The subject of a sentence. */
    @Override
    public String toString() {
        return (sink.isResultOfSelect() ? "The SELECT" : "The sink " + sink)
                + writers.stream().map(job -> job.placeOf(sink)).collect(joining("; ", " (", ")"));
    }
}
