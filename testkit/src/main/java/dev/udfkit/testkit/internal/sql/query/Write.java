package dev.udfkit.testkit.internal.sql.query;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.Projection;
import dev.udfkit.testkit.internal.cluster.RowLayout;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.sql.sandbox.DeclaredTable;
import java.util.List;
import java.util.Set;

/** What one job has done to one table: the changes that it added, and the rows that it erased. */
final class Write {
    final List<Event> changes;
    private final boolean isPartitioned;
    private final Projection partition;
    private final Set<Struct> writtenPartitions;
    private final boolean overwrites;

    /** Its rows, and those that it is asked about, have the columns of {@code layout}. */
    Write(DeclaredTable table, RowLayout layout, SqlJob job, JobOutput run) {
        // The table may have been altered since.
        DeclaredTable then =
                job.tables.written.stream().filter(table::equals).findFirst().orElseThrow();
        Projection now = Projection.between(RowLayout.written(then.schema).names(), layout.names());
        changes =
                run.changes(table).stream()
                        .map(change -> Event.row(change.kind(), now.of(change.values()), 0))
                        .collect(toList());
        isPartitioned = !table.partitionKeys.isEmpty();
        partition = Projection.between(layout.names(), table.partitionKeys);
        overwrites = job.tables.overwritten.contains(table.id);
        writtenPartitions =
                changes.stream().map(row -> partition.of(row.values())).collect(toSet());
    }

    /** An overwrite replaces each partition that it writes to, or else the whole table. */
    boolean erases(Event earlier) {
        return overwrites
                && earlier.isRow()
                && (!isPartitioned || writtenPartitions.contains(partition.of(earlier.values())));
    }
}
