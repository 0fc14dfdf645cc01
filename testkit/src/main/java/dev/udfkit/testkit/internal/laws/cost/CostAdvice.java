package dev.udfkit.testkit.internal.laws.cost;

import dev.udfkit.testkit.internal.core.flink.KryoFields;
import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.result.Costs;
import dev.udfkit.testkit.internal.core.result.Effort;
import dev.udfkit.testkit.internal.core.result.RowCost;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** The advice on an aggregate's state. It rests on counted bytes, and not on time. */
public final class CostAdvice {
    private static final int SMALLEST = 10;
    private static final int LARGEST = 10_000;

    /** A tree or a sketch stays well below this for ten times the rows. */
    private static final double GROWTH = 5;

    /** Below this, a row's cost may still be mostly the part that does not grow. */
    private static final double FIRST_SIGN_OF_GROWTH = 2;

    private CostAdvice() {}

    /** Also hands over the bytes that it has counted. */
    public static Optional<String> onGrowth(AggregateSession session, Consumer<Costs> counted) {
        Costs costs =
                new Costs(
                        session.target().name(), KryoFields.of(session.signature().accumulator()));
        counted.accept(costs);
        try {
            return RowSeries.of(session, RowSeries.Counts.UP_TO_TEN)
                    .flatMap(series -> onGrowth(session, series, costs.points));
        } catch (FunctionFailure noLargeGroup) {
            // Whether it may turn these rows down is for the laws to say.
            return Optional.empty();
        }
    }

    public static Optional<String> onKryo(AggregateSession session) {
        return Optional.of(KryoFields.of(session.signature().accumulator()))
                .filter(fields -> !fields.isEmpty())
                .map(CostAdvice::onKryo);
    }

    public static String onKryo(List<String> fields) {
        return "Flink serializes "
                + String.join(", ", fields)
                + " with Kryo.\n"
                + "That is slow, and a savepoint breaks or is misread when the class changes. Use SQL types, a byte[], or a serializer of your own.";
    }

    /** Goes on to a larger group only while the cost grows, since a bounded state levels off. */
    private static Optional<String> onGrowth(
            AggregateSession session, RowSeries series, List<RowCost> costs) {
        GrowingGroup group = new GrowingGroup(session, series);
        for (int size = SMALLEST; size <= LARGEST; size *= 10) {
            Optional<RowCost> cost = group.growTo(size, Budget.Work.LARGE_GROUP.time());
            if (cost.isEmpty()) {
                session.budget().noteCut(Budget.Work.LARGE_GROUP);
                break;
            }
            costs.add(cost.get().taking(Effort.NONE));
            if (costs.size() > 1
                    && lastFactor(costs) < (costs.size() == 2 ? FIRST_SIGN_OF_GROWTH : GROWTH)) {
                return Optional.empty();
            }
        }
        return costs.size() < 3
                ? Optional.empty()
                : Optional.of(describe(session, costs.get(1), costs.get(costs.size() - 1)));
    }

    private static double lastFactor(List<RowCost> costs) {
        return costs.get(costs.size() - 1).bytes / costs.get(costs.size() - 2).bytes;
    }

    private static String describe(AggregateSession session, RowCost small, RowCost large) {
        String change;
        if (!session.aggregate().isSql()) {
            change = "Keep a summary of bounded size, or use MapState in a process function.";
        } else if (4 * large.accumulatorBytes > large.bytes) {
            change =
                    "Every row reads and writes the whole accumulator. "
                            + viewsFor(session.signature().accumulator());
        } else {
            change =
                    "Every row goes through a whole data view. Look entries up by key in a MapView, and keep a running result in a field.";
        }
        return String.format(
                Locale.ROOT,
                "On RocksDB a row reads and writes %,.0f bytes in a group of %,d, and %,.0f in one of %,d: %,.0f times as much.\n%s",
                small.bytes,
                small.groupRows,
                large.bytes,
                large.groupRows,
                large.bytes / small.bytes,
                change);
    }

    private static String viewsFor(DataType accumulator) {
        LogicalType type = accumulator.getLogicalType();
        StringJoiner changes =
                new StringJoiner(" and ", "Make ", ", or keep a summary of bounded size.")
                        .setEmptyValue(
                                "Keep what grows in a MapView or a ListView, or keep a summary of bounded size.");
        for (int i = 0;
                LogicalTypeChecks.isCompositeType(type) && i < type.getChildren().size();
                i++) {
            Class<?> field = accumulator.getChildren().get(i).getConversionClass();
            String name = LogicalTypeChecks.getFieldNames(type).get(i);
            if (Map.class.isAssignableFrom(field) || Set.class.isAssignableFrom(field)) {
                changes.add(name + " a MapView");
            } else if (List.class.isAssignableFrom(field)) {
                changes.add(name + " a MapView or a ListView");
            }
        }
        return changes.toString();
    }
}
