package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Choice;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;

/** The order of the rows does not matter. */
public final class OrderIndependence extends LawCheck<AggregateSession> {
    /** The first reverses the rows, and each of the others is a shuffle. */
    private static final Choice ORDER = new Choice("order", 4);

    OrderIndependence(AggregateSession session) {
        super(
                session,
                "gives another result for the same rows in another order.",
                "Parallel sources, batch sorts and HOP windows all reorder rows.\nBreak ties by value and sort what you return. The other laws have run as if it were orderSensitive().");
    }

    @Override
    Verdict verify(Scenario scenario) {
        List<Step> steps = new ArrayList<>(scenario.steps());
        if (scenario.has(ORDER)) {
            Collections.shuffle(
                    steps, new Random(new SplittableRandom(scenario.chosen(ORDER)).nextLong()));
        } else {
            Collections.reverse(steps);
        }
        return judge.isResultOf(
                scenario, session.filledAccumulation("accumulator", Storage.OBJECT, steps).value());
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.choosing(ORDER);
    }

    @Override
    Options waived(Options options) {
        return options.with(Options.ORDER_SENSITIVE, true);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(
                !session.options().get(Options.ORDER_SENSITIVE),
                "it is taken to be order-sensitive");
    }

    @Override
    int largeGroups() {
        return 1;
    }
}
