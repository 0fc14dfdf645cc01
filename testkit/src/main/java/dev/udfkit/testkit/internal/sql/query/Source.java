package dev.udfkit.testkit.internal.sql.query;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Projection;
import dev.udfkit.testkit.internal.cluster.RowLayout;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.core.value.ValueText;
import dev.udfkit.testkit.internal.sql.sandbox.DeclaredTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.types.RowKind;

/** Where a table that a job reads gets its rows: the test's script, then the jobs that write it. */
final class Source {
    private final DeclaredTable table;
    private final Optional<List<TableStep>> script;
    private final List<SqlJob> writers;

    /** Whether a scan sees the rows that the writers have left, and not their changes. */
    private final boolean readsSnapshot;

    /** How the test would call the table. */
    private final String name;

    Source(
            DeclaredTable table,
            String name,
            Optional<List<TableStep>> script,
            List<SqlJob> writers,
            boolean readsSnapshot) {
        this.table = table;
        this.name = name;
        this.script = script;
        this.writers = List.copyOf(writers);
        this.readsSnapshot = readsSnapshot;
    }

    boolean isAvailable() {
        return writers.isEmpty() ? script.isPresent() : writers.stream().allMatch(SqlJob::canRun);
    }

    /** What the test has to add, if the table has no rows from anywhere. */
    Optional<String> missingLine() {
        if (script.isPresent() || !writers.isEmpty()) {
            return Optional.empty();
        }
        RowLayout columns = RowLayout.physical(table.schema);
        return Optional.of(
                String.format(
                        "    sql.table(%s, insert(%s)); // %s",
                        ValueText.of(name),
                        columns.types().stream().map(Source::sample).collect(joining(", ")),
                        columns));
    }

    List<TableStep> moves(Function<SqlJob, JobOutput> run) {
        List<TableStep> moves = new ArrayList<>(script.orElse(List.of()));
        RowLayout layout = RowLayout.read(table.schema);
        for (SqlJob writer : writers) {
            Write write = new Write(table, layout, writer, run.apply(writer));
            moves.removeIf(move -> move.events.stream().anyMatch(write::erases));
            moves.addAll(TableStep.ofChanges(asChangesTo(moves, write.changes)));
        }
        if (readsSnapshot && !writers.isEmpty() && Event.anyUpdates(changesOf(moves))) {
            return TableStep.ofChanges(
                    finalRowsOf(moves).stream()
                            .map(row -> Event.row(RowKind.INSERT, row, 0))
                            .collect(toList()));
        }
        return table.connector.readsUpserts()
                ? moves.stream().map(this::asUpserts).collect(toList())
                : moves;
    }

    /** The rows that a lookup finds. */
    List<Struct> finalRows(Function<SqlJob, JobOutput> run) {
        return finalRowsOf(moves(run));
    }

    private List<Struct> finalRowsOf(List<TableStep> moves) {
        return byKey(changesOf(moves)).rows();
    }

    /** An upsert may replace a row that the script or an earlier job has put there. */
    private List<Event> asChangesTo(List<TableStep> earlier, List<Event> written) {
        if (!table.connector.writesUpserts(Event.anyUpdates(written))) {
            return written;
        }
        List<Event> changes = new ArrayList<>(changesOf(earlier));
        int before = byKey(changes).changelog().size();
        changes.addAll(written);
        List<Event> all = byKey(changes).changelog();
        return all.subList(before, all.size());
    }

    private ResultTable byKey(List<Event> changes) {
        return ResultTable.of(RowLayout.read(table.schema), table.primaryKey(), changes);
    }

    private static List<Event> changesOf(List<TableStep> moves) {
        return moves.stream()
                .flatMap(move -> move.events.stream())
                .filter(Event::isRow)
                .collect(toList());
    }

    private TableStep asUpserts(TableStep move) {
        if (move.events.isEmpty() || move.isWatermark()) {
            return move;
        }
        Projection key =
                Projection.between(RowLayout.read(table.schema).names(), table.primaryKey());
        Event first = move.events.get(0);
        Event last = move.events.get(move.events.size() - 1);
        boolean keepsKey = key.of(first.values()).equals(key.of(last.values()));
        return TableStep.of(
                (keepsKey ? Stream.of(last) : move.events.stream())
                        .map(
                                row ->
                                        Event.row(
                                                row.adds() ? RowKind.UPDATE_AFTER : RowKind.DELETE,
                                                row.values(),
                                                0))
                        .collect(toList()));
    }

    private static String sample(DataType type) {
        LogicalType logical = type.getLogicalType();
        switch (logical.getTypeRoot()) {
            case CHAR:
            case VARCHAR:
                return "\"a\"";
            case BOOLEAN:
                return "true";
            case BINARY:
            case VARBINARY:
                return "new byte[0]";
            case DATE:
                return "\"2024-01-31\"";
            case TIMESTAMP_WITHOUT_TIME_ZONE:
                return "\"2024-01-31 12:00:00\"";
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE:
                return "\"2024-01-31T12:00:00Z\"";
            default:
                return logical.is(LogicalTypeFamily.NUMERIC) ? "0" : "null";
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
