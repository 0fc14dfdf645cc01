package dev.udfkit.testkit.internal.laws.cost;

import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.result.Effort;
import dev.udfkit.testkit.internal.core.result.RowCost;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.search.Stopwatch;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A group that takes one row of a series after the other, and is measured on the way. */
final class GrowingGroup {
    private static final int MOST_ROWS_METERED = 32;

    /** A slow start, such as loading classes, says nothing of the time that the rest will take. */
    private static final Duration BEFORE_A_FORECAST = Duration.ofSeconds(1);

    private final MeteredGroup group;
    private final RowSeries series;
    private int rows;

    GrowingGroup(AggregateSession session, RowSeries series) {
        this.group = new MeteredGroup(session);
        this.series = series;
    }

    int rows() {
        return rows;
    }

    /** Grows to this size, and meters the last rows. Empty if that takes longer than is allowed. */
    Optional<RowCost> growTo(int size, Duration allowed) {
        int metered = rowsMeteredAt(size);
        if (!fillTo(size - metered, allowed)) {
            return Optional.empty();
        }
        long bytes = group.meter().bytes();
        long accesses = group.meter().accesses();
        Effort effort = insert(metered);
        return Optional.of(
                new RowCost(
                        size,
                        group.stateBytes(),
                        group.accumulatorBytes(),
                        (double) (group.meter().bytes() - bytes) / metered,
                        (double) (group.meter().accesses() - accesses) / metered,
                        effort));
    }

    /** Takes the next rows one by one. */
    Effort insert(int count) {
        List<Struct> next = series.between(rows, rows + count);
        rows += count;
        return Stopwatch.measure(count, () -> group.insertOneByOne(next));
    }

    static int rowsMeteredAt(int size) {
        return Math.min(MOST_ROWS_METERED, Math.max(1, size / 10));
    }

    private boolean fillTo(int size, Duration allowed) {
        int first = rows;
        long start = System.nanoTime();
        while (rows < size) {
            int end = Math.min(size, rows + Math.max(100, rows / 4));
            group.applyAsBundle(Scenario.inserting(series.between(rows, end)).steps());
            rows = end;
            long elapsed = System.nanoTime() - start;
            double forecast = (double) elapsed * (size - first) / (rows - first);
            if (rows < size
                    && elapsed > BEFORE_A_FORECAST.toNanos()
                    && forecast > allowed.toNanos()) {
                return false;
            }
        }
        return true;
    }
}
