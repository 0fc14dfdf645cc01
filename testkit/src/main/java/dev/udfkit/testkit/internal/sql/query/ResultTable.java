package dev.udfkit.testkit.internal.sql.query;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Projection;
import dev.udfkit.testkit.internal.cluster.RowLayout;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.sql.sandbox.DeclaredTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.types.RowKind;

/**
 * A changelog in which every update names the row that it replaces, and the table that it makes.
 */
public final class ResultTable {
    public final RowLayout layout;
    private final List<Event> changelog;

    private ResultTable(RowLayout layout, List<Event> changelog) {
        this.layout = layout;
        this.changelog = changelog;
    }

    /** If there is a key, a change replaces or deletes the row that has the same. */
    static ResultTable of(RowLayout layout, List<String> key, List<Event> changes) {
        return new ResultTable(
                layout,
                key.isEmpty() ? changes : byKey(Projection.between(layout.names(), key), changes));
    }

    static ResultTable written(DeclaredTable sink, List<Event> changes) {
        return of(
                RowLayout.written(sink.schema),
                sink.connector.writesUpserts(Event.anyUpdates(changes))
                        ? sink.primaryKey()
                        : List.of(),
                changes);
    }

    /** What several jobs have written, one after the other. */
    static ResultTable writtenBy(
            DeclaredTable sink, List<SqlJob> writers, Function<SqlJob, JobOutput> run) {
        RowLayout layout = RowLayout.written(sink.schema);
        List<Event> changes = new ArrayList<>();
        for (SqlJob writer : writers) {
            Write write = new Write(sink, layout, writer, run.apply(writer));
            changes.removeIf(write::erases);
            changes.addAll(write.changes);
        }
        return written(sink, changes);
    }

    List<Event> changelog() {
        return changelog;
    }

    /** In order of arrival. */
    public List<Struct> rows() {
        return expand(1);
    }

    /** Rows that were taken back more often than they were there. */
    public List<Struct> strayRetractions() {
        return changelog.stream().allMatch(Event::adds) ? List.of() : expand(-1);
    }

    private List<Struct> expand(int sign) {
        Map<Struct, Integer> counts = new LinkedHashMap<>();
        for (Event change : changelog) {
            counts.merge(
                    change.values(), change.adds() ? 1 : -1, (a, b) -> a + b == 0 ? null : a + b);
        }
        List<Struct> rows = new ArrayList<>();
        counts.forEach(
                (row, count) -> rows.addAll(Collections.nCopies(Math.max(0, sign * count), row)));
        return rows;
    }

    private static List<Event> byKey(Projection key, List<Event> changes) {
        Map<Struct, Struct> current = new HashMap<>();
        List<Event> changelog = new ArrayList<>();
        for (Event change : changes) {
            Struct row = change.values();
            Struct old =
                    change.adds() ? current.put(key.of(row), row) : current.remove(key.of(row));
            if (old != null) {
                changelog.add(
                        Event.row(change.adds() ? RowKind.UPDATE_BEFORE : RowKind.DELETE, old, 0));
            }
            if (change.adds()) {
                changelog.add(
                        Event.row(old == null ? RowKind.INSERT : RowKind.UPDATE_AFTER, row, 0));
            }
        }
        return changelog;
    }
}
