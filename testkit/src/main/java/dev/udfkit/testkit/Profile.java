package dev.udfkit.testkit;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.result.Costs;
import dev.udfkit.testkit.internal.core.result.RowCost;
import dev.udfkit.testkit.internal.core.text.Report;
import dev.udfkit.testkit.internal.core.text.TextTable;
import dev.udfkit.testkit.internal.laws.cost.CostAdvice;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/**
 * What a function costs, from {@link FunctionAssert#profile()}:
 *
 * <pre>{@code
 * assertThatAggregate(WeightedAvg.class).profile().hasStateOfAtMost(100).usesNoKryo();
 * }</pre>
 *
 * <p>Bytes and accesses are counted, and repeat exactly. Time and allocation are measured, and
 * depend on the machine.
 */
public final class Profile {
    private final Costs costs;
    private final List<Point> points;

    Profile(Costs costs) {
        this.costs = costs;
        this.points =
                costs.points.stream().map(Point::new).collect(Collectors.toUnmodifiableList());
    }

    /** The function's name, with the argument types if it has several overloads. */
    public String function() {
        return costs.function;
    }

    /**
     * For an aggregate, one for each size of group: 10, 100, 1,000, 10,000 and 100,000 rows. Any
     * other function has one, for a group of 0 rows and without state.
     */
    public List<Point> points() {
        return points;
    }

    /** The point for a group of this many rows. Fails if the profile has stopped short of it. */
    public Point at(int groupRows) {
        for (Point point : points) {
            if (point.groupRows() == groupRows) {
                return point;
            }
        }
        if (groupRows > points.get(points.size() - 1).groupRows()) {
            requireComplete();
        }
        throw new IllegalArgumentException(
                "There is no point for "
                        + Report.count(groupRows, "row")
                        + ". There are "
                        + points.stream().map(Point::groupRows).collect(toList())
                        + ".");
    }

    /** Why the larger groups are missing, if they are: the function threw, or took too long. */
    public Optional<String> whyIncomplete() {
        return Optional.of(costs.whyIncomplete).filter(why -> !why.isEmpty());
    }

    /** The parts of the accumulator that Kryo serializes, each as its path and its class. */
    public List<String> kryoFields() {
        return costs.kryoFields;
    }

    /** Checks that a group's state never exceeds this size, up to 100,000 rows. */
    @CanIgnoreReturnValue
    public Profile hasStateOfAtMost(long bytes) {
        points.forEach(point -> hasStateOfAtMost(bytes, point.groupRows()));
        requireComplete();
        return this;
    }

    /** Checks the size of the state for one of the sizes of group in {@link #points()}. */
    @CanIgnoreReturnValue
    public Profile hasStateOfAtMost(long bytes, int groupRows) {
        long actual = at(groupRows).stateBytes();
        if (actual > bytes) {
            throw failure(
                    String.format(
                            Locale.ROOT,
                            "keeps %s for a group of %s, but may keep %,d.",
                            Report.count(actual, "byte"),
                            Report.count(groupRows, "row"),
                            bytes));
        }
        return this;
    }

    /** Checks that no row reads and writes more state than this, in groups of up to 100,000. */
    @CanIgnoreReturnValue
    public Profile hasBytesPerRowOfAtMost(long bytes) {
        for (Point point : points) {
            if (point.bytesPerRow() > bytes) {
                throw failure(
                        String.format(
                                Locale.ROOT,
                                "reads and writes %,.0f bytes for a row in a group of %,d, but may take %,d.",
                                point.bytesPerRow(),
                                point.groupRows(),
                                bytes));
            }
        }
        requireComplete();
        return this;
    }

    /** Checks that no part of the accumulator falls back to Kryo. */
    @CanIgnoreReturnValue
    public Profile usesNoKryo() {
        if (!kryoFields().isEmpty()) {
            throw new AssertionError(function() + " uses Kryo. " + CostAdvice.onKryo(kryoFields()));
        }
        return this;
    }

    @Override
    public String toString() {
        TextTable table = new TextTable();
        boolean stateless = points.get(0).groupRows() == 0;
        int skipped = stateless ? 4 : 0;
        table.add(
                List.of(
                                "group",
                                "state bytes",
                                "bytes a row",
                                "accesses a row",
                                "ns a row",
                                "allocated a row")
                        .subList(skipped, 6));
        points.forEach(point -> table.add(point.cells().subList(skipped, 6)));
        StringJoiner text =
                new StringJoiner("\n").add(function() + " costs:").add(table.toString());
        kryoFields().forEach(field -> text.add("  Kryo serializes " + field));
        whyIncomplete().ifPresent(why -> text.add("  stopped: " + why));
        return text.toString();
    }

    private void requireComplete() {
        if (whyIncomplete().isPresent()) {
            throw failure("could not be measured in large groups: " + costs.whyIncomplete + ".");
        }
    }

    private AssertionError failure(String sentence) {
        return new Report(function() + " " + sentence).paragraph(this).toError(null);
    }

    /** The costs in a group of one size. A row's are the mean over the group's last rows. */
    public static final class Point {
        private final RowCost cost;

        private Point(RowCost cost) {
            this.cost = cost;
        }

        /** How many rows the group holds. */
        public int groupRows() {
            return cost.groupRows;
        }

        /**
         * What the group adds to a checkpoint of the heap backend, with its data views and a BIGINT
         * key.
         */
        public long stateBytes() {
            return cost.stateBytes;
        }

        /** The serialized state that one row reads and writes in a GROUP BY on RocksDB. */
        public double bytesPerRow() {
            return cost.bytes;
        }

        /** The reads, writes and seeks for one row. The accumulator itself takes two. */
        public double accessesPerRow() {
            return cost.accesses;
        }

        /** The time for one row, with Flink's conversion and serialization, but no backend. */
        public double nanosPerRow() {
            return cost.effort.nanos;
        }

        /** The heap that the calling thread allocates in that time. */
        public double allocatedBytesPerRow() {
            return cost.effort.allocatedBytes;
        }

        @Override
        public String toString() {
            return String.join(" | ", cells());
        }

        private List<String> cells() {
            return List.of(
                    String.format(Locale.ROOT, "%,d", groupRows()),
                    String.format(Locale.ROOT, "%,d", stateBytes()),
                    String.format(Locale.ROOT, "%,.0f", bytesPerRow()),
                    String.format(Locale.ROOT, "%,.1f", accessesPerRow()),
                    String.format(Locale.ROOT, "%,.0f", nanosPerRow()),
                    String.format(Locale.ROOT, "%,.0f", allocatedBytesPerRow()));
        }
    }
}
