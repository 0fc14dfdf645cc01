package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The accumulator that is merged in is neither changed nor shared. */
public final class MergeLeavesOtherSide extends LawCheck<AggregateSession> {
    MergeLeavesOtherSide(AggregateSession session) {
        super(
                session,
                "changes or shares the accumulator that it merges in.",
                "A HOP window merges each slice into several windows.\nOnly read the other accumulator, and copy its collections and arrays instead of adopting them.");
    }

    /** Part 0 fills the slice, 1 the window before the merge, 2 and 3 the window after it. */
    @Override
    Verdict verify(Scenario scenario) {
        Object expected = session.aside(() -> inNewWindow(accumulation("slice", scenario, 0)));
        Accumulation slice = accumulation("slice", scenario, 0);
        Accumulation window = accumulation("window 1", scenario, 1);
        window.merge(slice);
        window.applyAll(inPart(scenario, 2));
        if (!inPart(scenario, 3).isEmpty()) {
            window.merge(accumulation("next slice", scenario, 3));
        }
        return judge.agrees(
                expected,
                "window 2, if the slice had not been merged before",
                inNewWindow(slice),
                scenario);
    }

    private @Nullable Object inNewWindow(Accumulation slice) {
        Accumulation window = session.accumulation("window 2", Storage.OBJECT);
        window.merge(slice);
        return window.value();
    }

    private Accumulation accumulation(String name, Scenario scenario, int part) {
        return session.filledAccumulation(name, Storage.OBJECT, inPart(scenario, part));
    }

    private static List<Step> inPart(Scenario scenario, int part) {
        return scenario.steps().stream().filter(step -> step.part() == part).collect(toList());
    }

    @Override
    Optional<String> whyNotApplicable() {
        return session.abilities().whyNoMerge();
    }

    @Override
    int largeGroups() {
        return 1;
    }
}
