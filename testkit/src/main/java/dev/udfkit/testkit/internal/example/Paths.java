package dev.udfkit.testkit.internal.example;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.function.Kind;
import dev.udfkit.testkit.internal.law.StableResult;
import dev.udfkit.testkit.internal.law.TwoPhases;
import dev.udfkit.testkit.internal.memory.AggregateSession;
import dev.udfkit.testkit.internal.memory.Lane;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Takes the changes of one group through lanes, as each of Flink's operators would. */
final class Paths {
    private final AggregateSession session;
    private final Scenario scenario;
    private final List<Step> survivors;
    private @Nullable Mismatch changedResult;

    Paths(AggregateSession session, Scenario scenario) {
        this.session = session;
        this.scenario = scenario;
        this.survivors = scenario.survivors().steps();
    }

    /** A result that has changed after it was returned, if the last path has seen one. */
    Optional<Mismatch> takeChangedResult() {
        Optional<Mismatch> taken = Optional.ofNullable(changedResult);
        changedResult = null;
        return taken;
    }

    Lane groupBy(Storage storage) {
        Lane group = session.groupByLane("group", storage);
        boolean reads = session.aggregate().kind() == Kind.AGGREGATE;
        // A read may cost as much as the group is large, so a long example is read less often.
        int stride = 1 + scenario.size() / 1000;
        for (int i = 0; i < scenario.size() && changedResult == null; i++) {
            if (reads && i % stride == 0) {
                changedResult =
                        group.readAndApply(scenario.steps().get(i))
                                .filter(changed -> !session.options().ignores(StableResult.class))
                                .orElse(null);
            } else {
                group.apply(scenario.steps().get(i));
            }
        }
        return group;
    }

    Lane retractFirst() {
        Lane frame = session.lane("frame", Storage.HEAP);
        frame.apply(survivors.get(0));
        frame.apply(new Step(RowKind.DELETE, survivors.get(0).row(), 0));
        frame.applyAll(survivors);
        return frame;
    }

    Lane twoPhases(int firstSize, int size, boolean withRetractions) {
        List<Step> steps =
                (withRetractions ? scenario.steps() : survivors)
                        .stream().map(step -> step.withPart(1)).collect(toList());
        List<List<Step>> bundles = new ArrayList<>();
        for (int start = 0, end = firstSize; start < steps.size(); start = end, end += size) {
            bundles.add(steps.subList(start, Math.min(end, steps.size())));
        }
        Consumer<Lane> read = steps.size() > 1000 ? unread -> {} : Lane::value;
        return new TwoPhases(session, Storage.HEAP, Storage.SHUFFLED).run(bundles, true, read);
    }

    Lane sessions(int cut) {
        List<Lane> halves =
                halves(
                        cut,
                        "first",
                        "second",
                        session.aggregate().isSql() ? Storage.HEAP : Storage.OBJECT);
        halves.get(0).merge(halves.get(1));
        return halves.get(0);
    }

    /** Each slice is merged into several windows. The one that counts comes last. */
    Lane hop(int cut) {
        List<Lane> slices = halves(cut, "slice 1", "slice 2", Storage.HEAP);
        slices.forEach(session.lane("window 1", Storage.INLINE)::merge);
        Lane window = session.lane("window 2", Storage.INLINE);
        slices.forEach(window::merge);
        return window;
    }

    Lane batch(int cut) {
        Lane global = session.lane("global", Storage.INLINE);
        halves(cut, "local 1", "local 2", Storage.SHUFFLED)
                .forEach(local -> global.merge(List.of(local), true));
        return global;
    }

    private List<Lane> halves(int cut, String first, String second, Storage storage) {
        return List.of(
                session.filledLane(first, storage, survivors.subList(0, cut)),
                session.filledLane(second, storage, survivors.subList(cut, survivors.size())));
    }
}
