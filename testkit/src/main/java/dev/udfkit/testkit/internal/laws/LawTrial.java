package dev.udfkit.testkit.internal.laws;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Step;
import dev.udfkit.testkit.internal.core.search.Trial;
import dev.udfkit.testkit.internal.core.text.CallTrace;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.flink.types.RowKind;

/** One law as a trial: on the session's instance, or to replay a failure on new ones. */
final class LawTrial implements Trial {
    private static final int SHRINK_ROUNDS = 500;

    private final LawCheck<?> law;
    private final Blame blame;
    private final Function<Scenario, Verdict> attempt;

    LawTrial(LawCheck<?> law, Blame blame) {
        this(law, blame, scenario -> blame.attempt(law, scenario));
    }

    private LawTrial(LawCheck<?> law, Blame blame, Function<Scenario, Verdict> attempt) {
        this.law = law;
        this.blame = blame;
        this.attempt = attempt;
    }

    /** A crash is for the laws to report. */
    static LawTrial ofAdvice(LawCheck<?> advice, Blame blame) {
        return new LawTrial(
                advice,
                blame,
                scenario -> {
                    advice.session.newTrace();
                    try {
                        Verdict verdict = advice.verify(scenario);
                        return verdict.fails()
                                ? Verdict.of(
                                        advice.advised(
                                                advice.finding(verdict)
                                                        .shownBy(scenario, advice.session.trace())))
                                : verdict;
                    } catch (FunctionFailure failure) {
                        return Verdict.undecided("it throws");
                    }
                });
    }

    @Override
    public String name() {
        return law.name();
    }

    @Override
    public List<Verdict> run(List<Scenario> scenarios) {
        return List.of(attempt.apply(scenarios.get(0)));
    }

    @Override
    public List<Map.Entry<Trial, Scenario>> replays(Finding found) {
        if (found.scenario().size() == 0 || law.ownsItsCrashes()) {
            return List.of();
        }
        List<Map.Entry<Trial, Scenario>> replays = new ArrayList<>();
        replays.add(Map.entry(onNew(attempt), found.scenario()));
        if (!law.session.takesGroups()) {
            Trial afterOthers = onNew(scenario -> afterOthers(scenario, found));
            replays.add(Map.entry(afterOthers, endingIn(found.scenario().addedRows())));
            Optional.of(blame.callsUpToTheFailure())
                    .filter(calls -> !calls.isEmpty())
                    .ifPresent(calls -> replays.add(Map.entry(afterOthers, endingIn(calls))));
        }
        return replays;
    }

    @Override
    public int shrinkRounds(Finding finding) {
        return SHRINK_ROUNDS;
    }

    @Override
    public Finding hung(Scenario scenario, FunctionFailure failure) {
        return blame.hung(law, scenario, failure);
    }

    private Trial onNew(Function<Scenario, Verdict> work) {
        return new LawTrial(
                law,
                blame,
                scenario ->
                        law.session
                                .budget()
                                .unhurried(
                                        () -> {
                                            law.session.renew();
                                            return work.apply(scenario);
                                        }));
    }

    /** Only the last call is judged. */
    private Verdict afterOthers(Scenario scenario, Finding found) {
        Session<?> session = law.session;
        LawCheck<?> broken = blame.lawNamed(found.trial()).orElse(law);
        session.newTrace();
        for (int i = 0; i < scenario.size() - 1; i++) {
            try {
                session.plain(new Scenario(scenario.steps().subList(i, i + 1)));
            } catch (FunctionFailure mayStillLeaveState) {
                // It is only an earlier call.
            }
        }
        CallTrace trace = session.trace();
        try {
            Verdict verdict =
                    broken.verifyAfterOthers(
                            new Scenario(
                                    scenario.steps()
                                            .subList(scenario.size() - 1, scenario.size())));
            return verdict.fails()
                    ? Verdict.of(broken.advised(broken.finding(verdict).shownBy(scenario, trace)))
                    : verdict;
        } catch (FunctionFailure failure) {
            return Verdict.of(blame.finding(broken, failure).shownBy(scenario, trace));
        }
    }

    /** The last call is in a part of its own, so that shrinking cuts the others from both ends. */
    private static Scenario endingIn(List<Struct> calls) {
        return new Scenario(
                IntStream.range(0, calls.size())
                        .mapToObj(
                                i ->
                                        new Step(
                                                RowKind.INSERT,
                                                calls.get(i),
                                                i + 1 == calls.size() ? 1 : 0))
                        .collect(toList()));
    }
}
