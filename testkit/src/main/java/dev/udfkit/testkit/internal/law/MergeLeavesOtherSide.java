package dev.udfkit.testkit.internal.law;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Lane;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Step;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The accumulator that is merged in is neither changed nor shared. */
final class MergeLeavesOtherSide extends AggregateLaw {
    MergeLeavesOtherSide(AggregateBench bench) {
        super(Law.MERGE_LEAVES_OTHER_SIDE, bench);
    }

    /** Part 0 fills the slice, 1 the window before the merge, 2 and 3 the window after it. */
    @Override
    void verify(Scenario scenario) {
        List<Step> sliceSteps = inPart(scenario, 0);
        Object expected =
                bench.aside(
                        () -> inNewWindow(bench.filledLane("slice", Storage.OBJECT, sliceSteps)));

        Lane slice = bench.filledLane("slice", Storage.OBJECT, sliceSteps);
        Lane window = bench.filledLane("window 1", Storage.OBJECT, inPart(scenario, 1));
        window.merge(slice);
        window.applyAll(inPart(scenario, 2));
        if (!inPart(scenario, 3).isEmpty()) {
            window.merge(bench.filledLane("next slice", Storage.OBJECT, inPart(scenario, 3)));
        }
        bench.expectSame(
                expected,
                "window 2, if the slice had not been merged before",
                inNewWindow(slice),
                scenario);
    }

    private @Nullable Object inNewWindow(Lane slice) {
        Lane window = bench.lane("window 2", Storage.OBJECT);
        window.merge(slice);
        return window.value();
    }

    private static List<Step> inPart(Scenario scenario, int part) {
        return scenario.steps().stream().filter(step -> step.part() == part).collect(toList());
    }

    @Override
    Optional<String> whyNotApplicable() {
        return bench.abilities().whyNoMerge();
    }

    @Override
    String headline() {
        return "changes or shares the accumulator that it merges in.";
    }

    @Override
    String advice() {
        return "A HOP window merges each slice into several windows.\nOnly read the other accumulator, and copy its collections and arrays instead of adopting them.";
    }
}
