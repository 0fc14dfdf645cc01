package dev.udfkit.testkit.internal.sql.query;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Projection;
import dev.udfkit.testkit.internal.cluster.RowLayout;
import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.scenario.ScriptStep;
import dev.udfkit.testkit.internal.core.value.Misfit;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.sql.sandbox.Mistake;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** A table whose steps a test has written out. */
final class ScriptedTable {
    final TableName name;
    private final @Nullable String columns;
    private final List<ScriptStep> steps;

    ScriptedTable(TableName name, @Nullable String columns, List<ScriptStep> steps) {
        this.name = name;
        this.columns = columns;
        this.steps = steps;
    }

    Optional<String> columns() {
        return Optional.ofNullable(columns);
    }

    boolean retracts() {
        return steps.stream()
                .flatMap(step -> step.kinds.stream())
                .anyMatch(kind -> kind != RowKind.INSERT);
    }

    boolean hasWatermarks() {
        return steps.stream().anyMatch(step -> step.type == ScriptStep.Type.WATERMARK);
    }

    /**
     * The steps for a table of this {@code schema}. A row has the columns that are {@code given},
     * with or without the metadata among them.
     */
    List<TableStep> read(ResolvedSchema schema, ResolvedSchema given, ClassLoader classLoader) {
        if (hasWatermarks() && schema.getWatermarkSpecs().isEmpty()) {
            throw new Mistake(
                    "queries.md#tables",
                    "The table "
                            + name
                            + " would ignore its watermarks. Declare WATERMARK FOR ... AS SOURCE_WATERMARK() among its columns.");
        }
        Literals literals = Literals.exact(classLoader);
        Function<List<?>, Struct> rows = rowReader(RowLayout.read(schema), given, literals);
        List<TableStep> moves = new ArrayList<>(steps.size());
        try {
            steps.forEach(step -> moves.add(read(step, rows, literals)));
        } catch (Misfit e) {
            throw new Mistake(
                    "queries.md#tables",
                    "A row does not fit the table "
                            + name
                            + ": "
                            + e.getMessage()
                            + "."
                            + (columns == null
                                    ? " Its columns are " + RowLayout.read(given) + "."
                                    : ""),
                    e);
        }
        return moves;
    }

    private static TableStep read(
            ScriptStep step, Function<List<?>, Struct> rows, Literals literals) {
        switch (step.type) {
            case WATERMARK:
                return TableStep.of(List.of(Event.watermark(literals.millis(step.time))));
            case CRASH:
                return TableStep.CRASH;
            case ELAPSE:
                return TableStep.elapse((Duration) step.time);
            default:
                List<Event> events = new ArrayList<>();
                step.forEachRow((kind, row) -> events.add(Event.row(kind, rows.apply(row), 0)));
                return TableStep.of(events);
        }
    }

    private static Function<List<?>, Struct> rowReader(
            RowLayout target, ResolvedSchema given, Literals literals) {
        RowLayout physical = RowLayout.physical(given);
        int physicalSize = physical.names().size();
        Function<List<?>, Struct> withoutMetadata = reader(physical, target, literals);
        Function<List<?>, Struct> withMetadata = reader(RowLayout.read(given), target, literals);
        return row -> (row.size() <= physicalSize ? withoutMetadata : withMetadata).apply(row);
    }

    private static Function<List<?>, Struct> reader(
            RowLayout from, RowLayout to, Literals literals) {
        List<DataType> types = from.types();
        Projection projection = Projection.between(from.names(), to.names());
        Optional<String> needed =
                IntStream.range(0, to.names().size())
                        .filter(i -> !to.types().get(i).getLogicalType().isNullable())
                        .mapToObj(to.names()::get)
                        .filter(column -> !from.names().contains(column))
                        .findFirst();
        return row -> {
            Struct values = literals.readRow(row, types);
            if (needed.isPresent()) {
                throw new Misfit(values + " leaves out " + needed.get() + ", which is NOT NULL");
            }
            return projection.of(values);
        };
    }
}
