package dev.udfkit.testkit.internal.law;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.function.Options;
import dev.udfkit.testkit.internal.function.Origin;
import dev.udfkit.testkit.internal.memory.AggregateSession;
import dev.udfkit.testkit.internal.memory.Lane;
import dev.udfkit.testkit.internal.memory.Storage;
import dev.udfkit.testkit.internal.run.Verdict;
import dev.udfkit.testkit.internal.scenario.Choice;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shape;
import java.util.Collections;
import java.util.List;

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
        Scenario mine =
                scenario.withSteps(
                        scenario.steps().stream()
                                .filter(step -> step.part() % 2 == 0)
                                .collect(toList()));
        Object alone = session.aside(() -> session.plainOnNew(mine, origin));
        Verdict verdict =
                session.onNew(
                        origin,
                        instance -> {
                            List<Lane> groups =
                                    List.of(
                                            session.lane("group 1", Storage.OBJECT, instance),
                                            session.lane("group 2", Storage.OBJECT, instance));
                            scenario.steps()
                                    .forEach(step -> groups.get(step.part() % 2).apply(step));
                            groups.get(1).read();
                            return judge.agrees(
                                    alone,
                                    "the result of group 1 alone",
                                    groups.get(0).read(),
                                    scenario);
                        });
        if (!scenario.has(WORN) || !verdict.passes()) {
            return verdict;
        }
        session.newTrace();
        session.trace().add("accumulator", "(after many other groups)", "");
        return judge.agrees(alone, "the result on a new instance", session.plain(mine), scenario);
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
