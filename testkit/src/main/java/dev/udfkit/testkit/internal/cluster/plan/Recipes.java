package dev.udfkit.testkit.internal.cluster.plan;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.cluster.Disruption;
import dev.udfkit.testkit.internal.cluster.Event;
import dev.udfkit.testkit.internal.cluster.plan.Query.Clock;
import dev.udfkit.testkit.internal.cluster.plan.Recipe.Input;
import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.laws.AccumulatorSerialization;
import dev.udfkit.testkit.internal.laws.DataViews;
import dev.udfkit.testkit.internal.laws.EmptyAccumulator;
import dev.udfkit.testkit.internal.laws.MergeLeavesOtherSide;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The plans for aggregates, from plain to intricate, so that a failure names the simplest. */
final class Recipes {
    private static final Map<String, String> PARALLEL = Map.of("parallelism.default", "2");
    private static final Map<String, String> ONE_PHASE =
            Map.of("table.optimizer.agg-phase-strategy", "ONE_PHASE");
    private static final Map<String, String> TWO_PHASES =
            Map.of("table.optimizer.agg-phase-strategy", "TWO_PHASE");
    private static final Map<String, String> ROCKSDB = Map.of("state.backend.type", "rocksdb");
    private static final Map<String, String> OBJECT_REUSE = Map.of("pipeline.object-reuse", "true");

    /** Left to itself, the scheduler would give so little data to one task. */
    private static final Map<String, String> BATCH =
            Map.of(
                    "execution.runtime-mode",
                    "BATCH",
                    "execution.batch.adaptive.auto-parallelism.enabled",
                    "false");

    private Recipes() {}

    /** Some plans run in two phases if the function {@code merges}, and in one otherwise. */
    static List<Recipe> of(Aggregate aggregate, boolean merges) {
        if (!aggregate.isSql()) {
            return List.of(
                    new Recipe(
                            "TUMBLE", "a tumbling window", new WindowQuery(Window.TUMBLE, false)),
                    new Recipe("HOP", "a sliding window", new WindowQuery(Window.HOP, false)),
                    session("SESSION", "a bridged session window", false));
        }
        boolean twoPhases = merges && !aggregate.isTable();
        return Stream.of(
                        groupBy(aggregate, twoPhases),
                        windows(twoPhases),
                        over(),
                        batch(),
                        state(twoPhases))
                .flatMap(List::stream)
                .collect(toList());
    }

    private static List<Recipe> groupBy(Aggregate aggregate, boolean twoPhases) {
        Recipe filter =
                new Recipe("FILTER", "a GROUP BY with a FILTER", new Filter(aggregate.signature()))
                        .taking(Input.ANY)
                        .relyingOn(EmptyAccumulator.class);
        boolean takesNulls =
                aggregate.signature().arguments().stream()
                        .allMatch(type -> type.logicalType().isNullable());
        return List.of(
                new Recipe("GROUP_BY", "a streaming GROUP BY", new GroupBy())
                        .plainest()
                        .alsoForTableAggregates(),
                new Recipe(
                                "GROUP_BY_UPDATING",
                                "a streaming GROUP BY on updating input",
                                new GroupBy())
                        .taking(Input.UPDATING)
                        .alsoForTableAggregates(),
                new Recipe(
                                "GROUP_BY_PARALLEL",
                                "a streaming GROUP BY at parallelism 2",
                                new GroupBy())
                        .with(PARALLEL)
                        .taking(Input.ANY)
                        .alsoForTableAggregates(),
                new Recipe("MINI_BATCH", "mini-batches of 4 rows", new Bundles(4, 1))
                        .with(Bundles.options(4, false))
                        .taking(Input.ANY),
                twoPhase("TWO_PHASE_1", "two-phase aggregation with bundles of 1", 1, 1),
                twoPhase("TWO_PHASE_2", "two-phase aggregation with bundles of 2", 2, 1),
                twoPhase(
                                "TWO_PHASE_PARALLEL",
                                "two-phase aggregation with bundles of 4 at parallelism 2",
                                4,
                                2)
                        .with(PARALLEL)
                        .reordering(),
                new Recipe("DISTINCT", "a GROUP BY with DISTINCT", new Distinct())
                        .taking(Input.ANY)
                        .retractingWhen(Distinct::reachesRetract)
                        .reordering(),
                (twoPhases ? filter.with(Bundles.options(1, true)).merging(2) : filter)
                        .needing(takesNulls ? 0 : 1));
    }

    private static List<Recipe> windows(boolean twoPhases) {
        Recipe tumble =
                new Recipe("TUMBLE", "a TUMBLE window", new WindowQuery(Window.TUMBLE, false));
        return List.of(
                twoPhases ? tumble.merging(2).needing(1) : tumble.with(ONE_PHASE),
                hop("HOP", "a HOP window", false),
                new Recipe("CUMULATE", "a CUMULATE window", new WindowQuery(Window.CUMULATE, false))
                        .merging(2)
                        .reordering(),
                session("SESSION", "a bridged SESSION window", false),
                new Recipe(
                                "LEGACY_TUMBLE",
                                "a TUMBLE group window",
                                new WindowQuery(Window.TUMBLE, true))
                        .alsoForTableAggregates(),
                hop("LEGACY_HOP", "a HOP group window", true).alsoForTableAggregates(),
                session("LEGACY_SESSION", "a bridged SESSION group window", true)
                        .alsoForTableAggregates());
    }

    private static List<Recipe> over() {
        return List.of(
                new Recipe(
                                "OVER_ROWS",
                                "an OVER window of two rows",
                                OverQuery.rows(Clock.EVENT_TIME, true))
                        .retracting(3),
                new Recipe(
                        "OVER_ROWS_UNBOUNDED",
                        "an OVER window of all rows so far",
                        OverQuery.rows(Clock.EVENT_TIME, false)),
                new Recipe("OVER_RANGE", "an OVER window of 4 seconds", OverQuery.range(true))
                        .retracting(2),
                new Recipe(
                        "OVER_RANGE_UNBOUNDED",
                        "an OVER window of all time so far",
                        OverQuery.range(false)),
                new Recipe(
                                "OVER_PROCTIME",
                                "an OVER window of two rows on processing time",
                                OverQuery.rows(Clock.PROCESSING_TIME, true))
                        .retracting(3),
                new Recipe(
                        "OVER_PROCTIME_UNBOUNDED",
                        "an OVER window of all rows so far on processing time",
                        OverQuery.rows(Clock.PROCESSING_TIME, false)));
    }

    private static List<Recipe> batch() {
        return List.of(
                new Recipe("BATCH", "a batch GROUP BY", new GroupBy())
                        .with(BATCH)
                        .with(ONE_PHASE)
                        .reordering(),
                new Recipe(
                                "BATCH_TWO_PHASE",
                                "a batch GROUP BY in two phases",
                                Halves.inTwoSplits())
                        .with(BATCH)
                        .with(TWO_PHASES)
                        .with(PARALLEL)
                        .merging(2)
                        .reordering(),
                new Recipe("BATCH_OVER", "a batch OVER window", OverQuery.rows(Clock.NONE, false))
                        .with(BATCH),
                new Recipe("TABLE_API", "the Table API's aggregate", new GroupBy())
                        .taking(Input.ANY)
                        .inTableApi());
    }

    private static List<Recipe> state(boolean twoPhases) {
        String reuse = "a GROUP BY with object reuse";
        return List.of(
                onRocksDb(
                        new Recipe("ROCKSDB", "a streaming GROUP BY on RocksDB", new GroupBy())
                                .taking(Input.ANY)
                                .alsoForTableAggregates()),
                onRocksDb(twoPhase("ROCKSDB_TWO_PHASE", "two-phase aggregation on RocksDB", 2, 1)),
                onRocksDb(hop("ROCKSDB_HOP", "a HOP window on RocksDB", false).with(ONE_PHASE)),
                (twoPhases
                                ? twoPhase("OBJECT_REUSE", reuse, 4, 1).needing(1)
                                : new Recipe("OBJECT_REUSE", reuse, new GroupBy())
                                        .taking(Input.ANY)
                                        .alsoForTableAggregates())
                        .with(OBJECT_REUSE)
                        .reusingBuffers(),
                crash("CRASH", "a job that crashes after a checkpoint"),
                onRocksDb(
                        crash("ROCKSDB_CRASH", "a job on RocksDB that crashes after a checkpoint")),
                new Recipe(
                                "SAVEPOINT",
                                "a job restored from a savepoint at another parallelism",
                                Halves.around(Event.PAUSE))
                        .taking(Input.ANY)
                        .disruptedBy(Disruption.SAVEPOINT)
                        .alsoForTableAggregates());
    }

    private static Recipe twoPhase(String plan, String title, int bundle, int splits) {
        return new Recipe(plan, title, new Bundles(bundle, splits))
                .with(Bundles.options(bundle, true))
                .taking(Input.ANY)
                .merging(2);
    }

    private static Recipe hop(String plan, String title, boolean legacy) {
        return new Recipe(plan, title, new WindowQuery(Window.HOP, legacy))
                .merging(2)
                .reordering()
                .relyingOn(MergeLeavesOtherSide.class);
    }

    private static Recipe session(String plan, String title, boolean legacy) {
        return new Recipe(plan, title, new WindowQuery(Window.SESSION, legacy))
                .merging(3)
                .reordering();
    }

    private static Recipe crash(String plan, String title) {
        return new Recipe(plan, title, Halves.around(Event.PAUSE, Event.CRASH))
                .taking(Input.ANY)
                .disruptedBy(Disruption.CRASH)
                .alsoForTableAggregates();
    }

    private static Recipe onRocksDb(Recipe recipe) {
        return recipe.with(ROCKSDB).relyingOn(DataViews.class, AccumulatorSerialization.class);
    }
}
