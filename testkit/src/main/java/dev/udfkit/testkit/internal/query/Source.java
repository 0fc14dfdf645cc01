package dev.udfkit.testkit.internal.query;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Projection;
import dev.udfkit.testkit.internal.cluster.RowLayout;
import dev.udfkit.testkit.internal.sandbox.DeclaredTable;
import dev.udfkit.testkit.internal.value.Struct;
import dev.udfkit.testkit.internal.value.ValueText;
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
    private final Optional<List<Move>> script;
    private final List<SqlJob> writers;

    /** How the test would call the table. */
    private final String name;

    Source(DeclaredTable table, String name, Optional<List<Move>> script, List<SqlJob> writers) {
        this.table = table;
        this.name = name;
        this.script = script;
        this.writers = List.copyOf(writers);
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

    List<Move> moves(Function<SqlJob, Recording> run) {
        List<Move> moves = new ArrayList<>(script.orElse(List.of()));
        if (!writers.isEmpty()) {
            Projection asRead =
                    Projection.between(
                            RowLayout.written(table.schema).names(),
                            RowLayout.read(table.schema).names());
            boolean replacesScript =
                    table.partitionKeys.isEmpty()
                            && writers.stream()
                                    .anyMatch(job -> job.tables.overwritten.contains(table.id));
            if (replacesScript) {
                moves.clear();
            }
            moves.addAll(
                    Move.ofChanges(
                            ResultTable.writtenBy(table, writers, run).changelog().stream()
                                    .map(row -> Event.row(row.kind(), asRead.of(row.values()), 0))
                                    .collect(toList())));
        }
        return table.connector.readsUpserts()
                ? moves.stream().map(this::asUpserts).collect(toList())
                : moves;
    }

    /** The rows that a lookup finds. */
    List<Struct> finalRows(Function<SqlJob, Recording> run) {
        List<Event> changes =
                moves(run).stream()
                        .flatMap(move -> move.events.stream())
                        .filter(Event::isRow)
                        .collect(toList());
        return ResultTable.of(RowLayout.read(table.schema), table.primaryKey(), changes).rows();
    }

    private Move asUpserts(Move move) {
        if (move.events.isEmpty() || move.isWatermark()) {
            return move;
        }
        Projection key =
                Projection.between(RowLayout.read(table.schema).names(), table.primaryKey());
        Event first = move.events.get(0);
        Event last = move.events.get(move.events.size() - 1);
        boolean keepsKey = key.of(first.values()).equals(key.of(last.values()));
        return Move.of(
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
