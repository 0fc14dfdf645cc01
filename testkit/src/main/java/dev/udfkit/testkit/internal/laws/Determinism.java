package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.function.Evaluator;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.memory.CallSession;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Choice;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.value.Struct;
import dev.udfkit.testkit.internal.laws.environment.TimeCalls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A function that claims to be deterministic gives the same answer again. */
public final class Determinism extends LawCheck<Session<?>> {
    private static final int REMEMBERED = 64;
    private static final int SHORT_SERIES = 8;

    /** The first scenario that the budget may stop halfway. */
    private static final int SERIES_IF_SLOW_AT = 3;

    /** Opening is costly, so only two options in twenty ask a new instance. */
    private static final Choice INSTANCE = new Choice("instance", 20);

    /** Answers from earlier in the run, by when a clock has moved on. */
    private final Map<Struct, @Nullable Object> earlier = new HashMap<>();

    private @Nullable Evaluator gaveTheEarlier;
    private int slowScenarios;
    private final boolean readsTheClock;

    Determinism(Session<?> session) {
        super(
                session,
                session.takesGroups()
                        ? "gives different output for the same timeline."
                        : "gives different answers to the same call.",
                (session.takesGroups()
                                ? "After a failure Flink sends the rows since the last checkpoint again, and the output must repeat.\nDrop the static field, the clock or the dice"
                                : "Flink computes a call on literals once, when it plans, and calls again to retract a row.\nDrop the state, the clock or the dice")
                        + ", or return false from isDeterministic().");
        readsTheClock = session.takesGroups() && TimeCalls.toTheClock(session.code()).isPresent();
    }

    @Override
    Verdict verify(Scenario scenario) {
        return session.match(
                calls -> ofCalls(calls, scenario),
                aggregate -> twice(scenario),
                process -> twice(scenario));
    }

    private Verdict twice(Scenario scenario) {
        Object first = session.aside(() -> session.plain(scenario));
        // Two runs may fit into one millisecond.
        for (long then = System.currentTimeMillis();
                readsTheClock && System.currentTimeMillis() == then; ) {
            Thread.onSpinWait();
        }
        return judge.agrees(first, "the first time", session.plain(scenario), scenario);
    }

    private Verdict ofCalls(CallSession calls, Scenario scenario) {
        // A slow function gets single calls and no large group, but still one short series.
        if (session.budget().isSlow() && ++slowScenarios == SERIES_IF_SLOW_AT) {
            Scenario series = Scenario.inserting(session.samples().subList(0, SHORT_SERIES));
            Verdict verdict = inSeries(calls, series);
            return verdict.fails()
                    ? Verdict.of(finding(verdict).shownBy(series, session.trace()))
                    : verdict;
        }
        if (scenario.size() > longestPlainRun() || scenario.chosen(INSTANCE) == 2) {
            return inSeries(calls, scenario);
        }
        if (calls.shared() != gaveTheEarlier) {
            earlier.clear();
            gaveTheEarlier = calls.shared();
        }
        Scenario alone = scenario.withSteps(scenario.steps().subList(0, 1));
        Struct row = alone.steps().get(0).row();
        Object first = session.plain(alone);
        List<Step> others = new ArrayList<>(scenario.steps());
        Collections.rotate(others, -1);
        Verdict verdict =
                judge.agrees(
                        first,
                        "its answer in step 1",
                        session.plain(scenario.withSteps(others)),
                        scenario);
        if (earlier.containsKey(row)) {
            verdict =
                    verdict.and(
                            () ->
                                    judge.agrees(
                                            earlier.get(row),
                                            "its answer earlier in this run",
                                            first,
                                            scenario));
        } else if (earlier.size() < REMEMBERED) {
            earlier.put(row, first);
        }
        if (scenario.chosen(INSTANCE) != 1) {
            return verdict;
        }
        return verdict.and(() -> likeANewInstance(alone, first));
    }

    @Override
    Verdict verifyAfterOthers(Scenario call) {
        return likeANewInstance(call, session.plain(call));
    }

    private Verdict likeANewInstance(Scenario call, @Nullable Object answer) {
        Object expected =
                session.aside(
                        () -> session.plainOnNew(call, session.options().get(Options.ORIGIN)));
        session.trace().add("new instance", "eval", call.steps().get(0).row());
        return judge.agrees(expected, "the answer of the new instance", answer, call);
    }

    /** Each call of a new instance against that of the old one, which has another history. */
    private Verdict inSeries(CallSession calls, Scenario scenario) {
        return calls.onNew(
                session.options().get(Options.ORIGIN),
                instance -> {
                    int together = calls.overlapsCalls() ? CallSession.IN_FLIGHT : 1;
                    Verdict verdict = Verdict.PASSED;
                    for (int i = 0; i < scenario.size() && verdict.passes(); i += together) {
                        List<Supplier<Verdict>> comparisons = new ArrayList<>();
                        for (Step step :
                                scenario.steps()
                                        .subList(i, Math.min(scenario.size(), i + together))) {
                            comparisons.add(
                                    begin(calls, scenario.withSteps(List.of(step)), instance));
                        }
                        for (Supplier<Verdict> comparison : comparisons) {
                            verdict = verdict.and(comparison);
                        }
                    }
                    return verdict;
                });
    }

    private Supplier<Verdict> begin(CallSession calls, Scenario call, Evaluator instance) {
        Supplier<@Nullable Object> expected =
                session.aside(() -> calls.begin(call, calls.shared()));
        Supplier<@Nullable Object> actual = calls.begin(call, instance);
        return () ->
                judge.agrees(expected.get(), "its answer after other calls", actual.get(), call);
    }

    @Override
    Shape shape() {
        return plainShape().choosing(INSTANCE);
    }

    @Override
    Optional<String> whyNotApplicable() {
        return unless(
                session.target().subject().isDeterministic(),
                "it does not claim to be deterministic");
    }

    @Override
    int largeGroups() {
        return session.takesGroups() ? 0 : 1;
    }
}
