package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.Aggregator;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Origin;
import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Choice;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group's result does not depend on the other groups that the instance serves. */
public final class IndependentGroups extends LawCheck<AggregateSession> {
    /** Also asks the instance that has served every scenario so far. */
    private static final Choice WORN = new Choice("worn", 2);

    IndependentGroups(AggregateSession session) {
        super(
                session,
                "lets one group affect another.",
                "In every plan one instance serves many groups, and its fields are not checkpointed.\nKeep all state in the accumulator, and let createAccumulator make new objects.\nIf it draws on chance or the clock, return false from isDeterministic().");
    }

    @Override
    Verdict verify(Scenario scenario) {
        Origin origin = session.options().get(Options.ORIGIN);
        Scenario mine = group(scenario, 0);
        Object alone;
        try {
            alone = session.aside(() -> session.plainOnNew(mine, origin));
            session.aside(() -> session.plainOnNew(group(scenario, 1), origin));
        } catch (FunctionFailure forAnotherLaw) {
            return Verdict.undecided("it throws on a group alone, so there is nothing to compare");
        }
        Object among = session.onNew(origin, instance -> besideAnother(scenario, instance));
        Verdict verdict = judge.agrees(alone, "the result of group 1 alone", among, scenario);
        if (!scenario.has(WORN) || !verdict.passes()) {
            return verdict;
        }
        session.newTrace();
        session.trace().add("accumulator", "(after many other groups)", "");
        return judge.agrees(alone, "the result on a new instance", session.plain(mine), scenario);
    }

    private static Scenario group(Scenario scenario, int number) {
        return scenario.withSteps(
                scenario.steps().stream()
                        .filter(step -> step.part() % 2 == number)
                        .collect(toList()));
    }

    private @Nullable Object besideAnother(Scenario scenario, Aggregator instance) {
        List<Accumulation> groups =
                List.of(
                        session.accumulation("group 1", Storage.OBJECT, instance),
                        session.accumulation("group 2", Storage.OBJECT, instance));
        scenario.steps().forEach(step -> groups.get(step.part() % 2).apply(step));
        groups.get(1).read();
        return groups.get(0).read();
    }

    /** The whole scenario as one group, a few times over, since chance may be at work. */
    @Override
    List<Scenario> near(Scenario scenario) {
        List<Scenario> near = super.near(scenario);
        near.addAll(Collections.nCopies(8, Scenario.inserting(scenario.addedRows()).with(WORN, 1)));
        return near;
    }

    @Override
    Shape shape() {
        return Shape.INSERTS.upTo(24).choosing(WORN);
    }

    @Override
    int scenarios(int share) {
        return share / 2 + 1;
    }
}
