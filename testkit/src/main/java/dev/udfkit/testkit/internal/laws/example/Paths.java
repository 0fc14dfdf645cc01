package dev.udfkit.testkit.internal.laws.example;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.Aggregate;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.memory.TwoPhases;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.text.Mismatch;
import dev.udfkit.testkit.internal.laws.AccumulatorSerialization;
import dev.udfkit.testkit.internal.laws.DataViews;
import dev.udfkit.testkit.internal.laws.EmptyAccumulator;
import dev.udfkit.testkit.internal.laws.Merge;
import dev.udfkit.testkit.internal.laws.MergeLeavesOtherSide;
import dev.udfkit.testkit.internal.laws.PureGetValue;
import dev.udfkit.testkit.internal.laws.Retraction;
import dev.udfkit.testkit.internal.laws.RetractionBeforeMerge;
import dev.udfkit.testkit.internal.laws.StableResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Takes the changes of one group through accumulations, as each of Flink's operators would. */
final class Paths {
    private static final int MOST_CUTS = 16;

    /**
     * Each path takes a pass over the rows, so a larger example gets fewer paths, and fewer reads.
     */
    private static final int LARGE = 1000;

    /** The size of the first bundle, and of the others. */
    private static final int[][] BUNDLES = {{1, 1}, {2, 2}, {1, 2}, {3, 3}, {1, 3}, {2, 3}};

    private final AggregateSession session;
    private final Scenario scenario;
    private final List<Step> survivors;
    private @Nullable Mismatch changedResult;

    Paths(AggregateSession session, Scenario scenario) {
        this.session = session;
        this.scenario = scenario;
        this.survivors = scenario.survivors().steps();
    }

    /** As far as the function's methods and the test allow. GROUP BY is first. */
    Map<String, Supplier<Accumulation>> byTitle() {
        Map<String, Supplier<Accumulation>> paths = new LinkedHashMap<>();
        Aggregate aggregate = session.aggregate();
        if (aggregate.isSql()) {
            paths.put("in a streaming GROUP BY on heap", () -> groupBy(Storage.HEAP));
        } else {
            paths.put("in a window", () -> groupBy(Storage.OBJECT));
        }
        if (aggregate.isSql() && holds(DataViews.class) && holds(AccumulatorSerialization.class)) {
            paths.put("in a streaming GROUP BY on RocksDB", () -> groupBy(Storage.ROCKSDB));
        }
        if (session.abilities().retracts()
                && holds(Retraction.class)
                && !aggregate.emitsUpdates()
                && !survivors.isEmpty()) {
            paths.put("when a row is retracted and comes again", this::retractFirst);
        }
        if (session.abilities().merges() && holds(Merge.class)) {
            addMerges(paths);
        }
        return paths;
    }

    /** A result that has changed after it was returned, if a path has seen one. */
    Optional<Mismatch> changedResult() {
        return Optional.ofNullable(changedResult);
    }

    private void addMerges(Map<String, Supplier<Accumulation>> paths) {
        boolean large = scenario.size() > LARGE;
        for (int i = large ? BUNDLES.length - 1 : 0;
                session.aggregate().kind() == FunctionKind.AGGREGATE && i < BUNDLES.length;
                i++) {
            int first = BUNDLES[i][0];
            int size = BUNDLES[i][1];
            String title = "in two-phase aggregation with bundles of " + size;
            paths.put(
                    title + (first == size ? "" : " after one of " + first),
                    () -> twoPhases(first, size));
        }
        int stride = 1 + survivors.size() / (large ? 2 : MOST_CUTS);
        for (int i = large ? stride : 1; i < survivors.size(); i += stride) {
            int cut = i;
            paths.put("when two sessions merge after row " + cut, () -> sessions(cut));
            if (session.aggregate().isSql() && holds(MergeLeavesOtherSide.class)) {
                paths.put("in a HOP window with a slice ending after row " + cut, () -> hop(cut));
            }
            if (session.aggregate().isSql()) {
                paths.put("in batch with a split after row " + cut, () -> batch(cut));
            }
        }
    }

    private boolean holds(Class<?> law) {
        return !session.options().ignores(law);
    }

    private Accumulation groupBy(Storage storage) {
        Accumulation group = session.groupByAccumulation("group", storage);
        boolean reads =
                session.aggregate().kind() == FunctionKind.AGGREGATE
                        && holds(PureGetValue.class)
                        && holds(EmptyAccumulator.class);
        int stride = 1 + scenario.size() / LARGE;
        for (int i = 0; i < scenario.size() && changedResult == null; i++) {
            if (reads && i % stride == 0) {
                changedResult =
                        group.readAndApply(scenario.steps().get(i))
                                .filter(changed -> holds(StableResult.class))
                                .orElse(null);
            } else {
                group.apply(scenario.steps().get(i));
            }
        }
        return group;
    }

    private Accumulation retractFirst() {
        Accumulation frame = session.accumulation("frame", Storage.HEAP);
        frame.apply(survivors.get(0));
        frame.apply(new Step(RowKind.DELETE, survivors.get(0).row(), 0));
        frame.applyAll(survivors);
        return frame;
    }

    private Accumulation twoPhases(int firstSize, int size) {
        boolean withRetractions = holds(RetractionBeforeMerge.class);
        List<Step> steps =
                (withRetractions ? scenario.steps() : survivors)
                        .stream().map(step -> step.withPart(1)).collect(toList());
        List<List<Step>> bundles = new ArrayList<>();
        for (int start = 0, end = firstSize; start < steps.size(); start = end, end += size) {
            bundles.add(steps.subList(start, Math.min(end, steps.size())));
        }
        Consumer<Accumulation> read =
                steps.size() > LARGE || !holds(PureGetValue.class) || !holds(EmptyAccumulator.class)
                        ? unread -> {}
                        : Accumulation::value;
        return new TwoPhases(session, Storage.HEAP, Storage.SHUFFLED).run(bundles, true, read);
    }

    private Accumulation sessions(int cut) {
        List<Accumulation> halves =
                halves(
                        cut,
                        "first",
                        "second",
                        session.aggregate().isSql() ? Storage.HEAP : Storage.OBJECT);
        halves.get(0).merge(halves.get(1));
        return halves.get(0);
    }

    /** Each slice is merged into several windows. The one that counts comes last. */
    private Accumulation hop(int cut) {
        List<Accumulation> slices = halves(cut, "slice 1", "slice 2", Storage.HEAP);
        slices.forEach(session.accumulation("window 1", Storage.INLINE)::merge);
        Accumulation window = session.accumulation("window 2", Storage.INLINE);
        slices.forEach(window::merge);
        return window;
    }

    private Accumulation batch(int cut) {
        Accumulation global = session.accumulation("global", Storage.INLINE);
        halves(cut, "local 1", "local 2", Storage.SHUFFLED)
                .forEach(local -> global.merge(List.of(local), true));
        return global;
    }

    private List<Accumulation> halves(int cut, String first, String second, Storage storage) {
        return List.of(
                session.filledAccumulation(first, storage, survivors.subList(0, cut)),
                session.filledAccumulation(
                        second, storage, survivors.subList(cut, survivors.size())));
    }
}
