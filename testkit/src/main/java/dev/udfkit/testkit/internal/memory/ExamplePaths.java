package dev.udfkit.testkit.internal.memory;

import dev.udfkit.testkit.internal.function.Aggregate;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which Flink can take an aggregate through one example, as far as its methods allow.
 */
public final class ExamplePaths {
    private static final int MOST_CUTS = 16;

    private final AggregateBench bench;
    private final Scenario scenario;
    private final Map<String, Runner> paths = new LinkedHashMap<>();
    private volatile String current = "";

    public ExamplePaths(AggregateBench bench, Scenario scenario) {
        this.bench = bench;
        this.scenario = scenario;
        Aggregate aggregate = bench.aggregate();
        List<Step> survivors = scenario.survivors().steps();
        if (aggregate.isSql()) {
            paths.put("in a streaming GROUP BY on heap", () -> groupBy(Storage.HEAP));
            paths.put("in a streaming GROUP BY on RocksDB", () -> groupBy(Storage.ROCKSDB));
        }
        if (bench.abilities().retracts() && !aggregate.emitsUpdates() && !survivors.isEmpty()) {
            paths.put("when a row is retracted and comes again", () -> retractFirst(survivors));
        }
        if (bench.abilities().merges() && aggregate.isSql() && !aggregate.isTable()) {
            for (int[] bundles : new int[][] {{1, 1}, {2, 2}, {1, 2}, {3, 3}, {1, 3}, {2, 3}}) {
                String first = bundles[0] == bundles[1] ? "" : " after one of " + bundles[0];
                paths.put(
                        "in two-phase aggregation with bundles of " + bundles[1] + first,
                        () -> twoPhase(bundles[0], bundles[1]));
            }
        }
        if (bench.abilities().merges()) {
            for (int i = 1; i < survivors.size(); i += 1 + survivors.size() / MOST_CUTS) {
                List<Step> early = survivors.subList(0, i);
                List<Step> late = survivors.subList(i, survivors.size());
                paths.put("when two sessions merge after row " + i, () -> sessions(early, late));
                if (aggregate.isSql()) {
                    paths.put(
                            "in a HOP window with a slice ending after row " + i,
                            () -> hop(early, late));
                    paths.put("in batch with a split after row " + i, () -> batch(early, late));
                }
            }
        }
    }

    /** Completes a sentence about the path that is running, or that has just failed. */
    public String current() {
        return current;
    }

    /** Throws a {@link Mismatch} or a {@link FunctionFailure} on the first path that goes wrong. */
    public void verify(@Nullable Object expected) {
        verifyPlain(expected);
        for (Map.Entry<String, Runner> path : paths.entrySet()) {
            current = path.getKey();
            bench.newTrace();
            bench.expectSame(expected, "", path.getValue().run().value(), scenario);
        }
    }

    /** Only the simplest path, which tells whether the example's expectation is the function's. */
    public void verifyPlain(@Nullable Object expected) {
        current = scenario.hasRetractions() ? "for the rows that remain" : "for these rows";
        bench.newTrace();
        Object actual = bench.plainResult(scenario);
        if (!bench.sameWithoutRounding(expected, actual)) {
            throw new Mismatch(expected, "", actual);
        }
    }

    private Lane groupBy(Storage storage) {
        Lane group = bench.groupByLane("group", storage);
        for (Step step : scenario.steps()) {
            if (bench.aggregate().isTable()) {
                group.apply(step);
            } else {
                group.readAndApply(step);
            }
        }
        return group;
    }

    private Lane retractFirst(List<Step> survivors) {
        Lane frame = bench.lane("frame", Storage.HEAP);
        frame.apply(survivors.get(0));
        frame.apply(new Step(RowKind.DELETE, survivors.get(0).row(), 0));
        frame.applyAll(survivors);
        return frame;
    }

    private Lane twoPhase(int firstSize, int size) {
        Lane global = bench.lane("global", Storage.HEAP);
        for (int start = 0, end = firstSize; start < scenario.size(); start = end, end += size) {
            Lane local = bench.lane("local", Storage.SHUFFLED);
            local.applyAll(scenario.steps().subList(start, Math.min(end, scenario.size())));
            Lane buffer = bench.lane("buffer", Storage.INLINE);
            buffer.merge(local);
            global.value();
            global.merge(buffer);
        }
        return global;
    }

    private Lane sessions(List<Step> early, List<Step> late) {
        Storage storage = bench.aggregate().isSql() ? Storage.HEAP : Storage.OBJECT;
        Lane first = bench.filledLane("first", storage, early);
        first.merge(bench.filledLane("second", storage, late));
        return first;
    }

    /** Each slice is merged into several windows. The one that counts comes last. */
    private Lane hop(List<Step> early, List<Step> late) {
        List<Lane> slices =
                List.of(
                        bench.filledLane("slice 1", Storage.HEAP, early),
                        bench.filledLane("slice 2", Storage.HEAP, late));
        Lane earlier = bench.lane("window 1", Storage.INLINE);
        slices.forEach(earlier::merge);
        Lane window = bench.lane("window 2", Storage.INLINE);
        slices.forEach(window::merge);
        return window;
    }

    private Lane batch(List<Step> early, List<Step> late) {
        Lane global = bench.lane("global", Storage.INLINE);
        for (List<Step> split : List.of(early, late)) {
            global.merge(List.of(bench.filledLane("local", Storage.SHUFFLED, split)), true);
        }
        return global;
    }

    private interface Runner {
        Lane run();
    }
}
