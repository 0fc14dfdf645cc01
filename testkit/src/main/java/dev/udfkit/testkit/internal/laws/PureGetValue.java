package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.memory.Accumulation;
import dev.udfkit.testkit.internal.core.memory.AggregateSession;
import dev.udfkit.testkit.internal.core.memory.Storage;
import dev.udfkit.testkit.internal.core.memory.TwoPhases;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Choice;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Step;
import java.util.List;
import java.util.Optional;

/** Reading the result changes no later result. */
public final class PureGetValue extends LawCheck<AggregateSession> {
    private static final String UNREAD = "the result without the earlier reads";
    private static final Choice READ_TWICE = new Choice("read twice", 2);
    private static final Choice AROUND_MERGES = new Choice("around merges", 2);

    PureGetValue(AggregateSession session) {
        super(
                session,
                "gives another result once "
                        + session.aggregate().valueMethod()
                        + " has been called.",
                "GROUP BY and OVER read the result around every row, and keep what the read does to the accumulator.\nWork on a copy, and reset any cache in accumulate, retract and merge.");
    }

    @Override
    Verdict verify(Scenario scenario) {
        if (session.abilities().merges() && scenario.has(AROUND_MERGES)) {
            List<List<Step>> runs = scenario.survivors().runs();
            TwoPhases phases = new TwoPhases(session, Storage.OBJECT, Storage.OBJECT);
            Object expected = session.aside(() -> phases.run(runs, false, unread -> {}).value());
            return judge.agrees(
                    expected, UNREAD, phases.run(runs, false, Accumulation::read).read(), scenario);
        }
        Object expected =
                session.aside(
                        () ->
                                session.filledAccumulation(
                                                "accumulator", Storage.OBJECT, scenario.steps())
                                        .value());
        Accumulation accumulation = session.accumulation("accumulator", Storage.OBJECT);
        for (Step step : scenario.steps()) {
            // Part 0 goes unread, so that shrinking can take out the reads that do no harm.
            if (step.part() != 0) {
                accumulation.read();
            }
            accumulation.apply(step);
        }
        if (scenario.has(READ_TWICE)) {
            accumulation.read();
        }
        return judge.agrees(expected, UNREAD, accumulation.read(), scenario);
    }

    @Override
    List<Scenario> near(Scenario scenario) {
        return super.near(
                scenario.withSteps(
                        scenario.steps().stream().map(step -> step.withPart(1)).collect(toList())));
    }

    @Override
    Shape shape() {
        return anyChanges(session).upTo(40).choosing(READ_TWICE, AROUND_MERGES);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(session.aggregate().hasValue(), NO_EMIT_VALUE);
    }
}
