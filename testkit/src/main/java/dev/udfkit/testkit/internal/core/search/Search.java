package dev.udfkit.testkit.internal.core.search;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Ledger;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.core.scenario.Seed;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.scenario.Shrinker;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Takes scenarios through trials, in memory or on the cluster, and shrinks those that fail. */
public final class Search {
    private static final int ATTEMPTS_PER_SCENARIO = 20;
    private static final int FINDINGS_PER_TRIAL = 16;
    private static final String NO_REPLAY =
            "These steps alone did not show it again on a new instance. It also takes earlier rows, a static field, the clock or chance.";

    /** How many scenarios even the slowest function passes in each trial. */
    private static final int FEWEST = 4;

    private final Target target;
    private final @Nullable ScenarioGenerator generator;
    private final Ledger ledger;
    private final Budget budget;
    private volatile Function<FunctionFailure, Finding> onHang;
    private volatile @Nullable Finding shrinking;
    private boolean smallNumbers;
    private boolean starved;

    /** Without a generator it runs the scenarios that it is given, and shrinks nothing. */
    public Search(Target target, @Nullable ScenarioGenerator generator, Ledger ledger) {
        this.target = target;
        this.generator = generator;
        this.ledger = ledger;
        this.budget = target.subject().watchdog().budget();
        this.onHang = failure -> Finding.of(target.name(), failure);
    }

    /**
     * Runs generated scenarios until enough have passed. Returns false if too many were refused.
     */
    public boolean explore(Trial trial, Shape shape, int wanted, boolean mayRefuseAll) {
        ScenarioGenerator source = requireNonNull(generator);
        Random random = Seed.randomFor(trial.name());
        Budget.Timer timer = null;
        long passed = 0;
        long undecided = 0;
        long refused = 0;
        long lacking = (wanted + 3L) / 4;
        int findings = 0;
        // Once it is known to refuse nearly everything, trying as hard again would only take time.
        long attempts = (long) wanted * (starved ? 1 : ATTEMPTS_PER_SCENARIO);
        for (long attempt = 0; attempt < attempts && (passed < wanted || lacking > 0); attempt++) {
            // One refused call would take the others of its scenario with it.
            boolean singly = !target.kind().takesGroups() && refused > passed + 10;
            Scenario scenario = source.next(random, bounded(singly ? shape.upTo(1) : shape));
            Verdict verdict = budget.forScenario(() -> check(trial, List.of(scenario)).get(0));
            if (verdict.passes()) {
                passed++;
                lacking -= source.isSubstantial(scenario) ? 1 : 0;
            } else if (verdict.outcome() == Verdict.Outcome.REFUSED) {
                refused++;
                ledger.refused(trial.name(), verdict);
                smallNumbers |= verdict.failure().orElseThrow().fillsTheHeap();
            } else if (!verdict.fails()) {
                undecided++;
            } else if (verdict.outcome() == Verdict.Outcome.WRONG
                    || ledger.hasEnded()
                    || ++findings == FINDINGS_PER_TRIAL) {
                return true;
            }
            // The first scenario loads classes.
            timer = timer == null ? budget.start(Budget.Work.SCENARIOS) : timer;
            if (undecided > 2L * wanted + 20) {
                return true;
            } else if (timer.isSpent() && (passed >= FEWEST || attempt >= 10 * FEWEST)) {
                return passed > 0 || refused <= undecided || mayRefuseAll;
            }
        }
        starved |= lacking > 0 && refused > undecided && !mayRefuseAll;
        return !starved;
    }

    /** Runs the scenarios that have reached new code in the exploration, up to so many. */
    public void replay(Trial trial, Shape shape, int most) {
        runUntilWrong(
                trial,
                requireNonNull(generator).kept(Seed.randomFor(trial.name()), shape).limit(most));
    }

    /** Runs up to so many large groups. */
    public void enlarge(Trial trial, Shape shape, int most) {
        runUntilWrong(
                trial,
                requireNonNull(generator).large(Seed.randomFor(trial.name()), shape).limit(most));
    }

    private void runUntilWrong(Trial trial, Stream<Scenario> scenarios) {
        Budget.Timer timer =
                budget.start(budget.isSlow() ? Budget.Work.SCENARIOS : Budget.Work.KEPT_SCENARIOS);
        int known = ledger.findings().size();
        for (Iterator<Scenario> each = scenarios.iterator();
                each.hasNext() && !ledger.hasEnded(); ) {
            Scenario scenario = each.next();
            Verdict verdict = check(trial, List.of(scenario)).get(0);
            if (verdict.outcome() == Verdict.Outcome.REFUSED) {
                ledger.refused(trial.name(), verdict);
            } else if (verdict.outcome() == Verdict.Outcome.WRONG
                    || ledger.findings().size() - known == FINDINGS_PER_TRIAL) {
                return;
            }
            if (each.hasNext() && timer.isSpent()) {
                return;
            }
        }
    }

    /** Up to so many scenarios that have reached new code, and then so many generated ones. */
    public List<Scenario> keptAndGenerated(Shape shape, int count) {
        Stream<Scenario> kept = requireNonNull(generator).kept(Seed.randomFor("kept"), shape);
        return Stream.concat(kept.limit(count), sample(shape, count, any -> true).stream())
                .collect(toList());
    }

    /** Scenarios for a trial that runs them all at once. */
    public List<Scenario> sample(Shape shape, int wanted, Predicate<Scenario> fit) {
        Random random = Seed.randomFor("cluster");
        return Stream.generate(() -> requireNonNull(generator).next(random, shape))
                .limit((long) wanted * ATTEMPTS_PER_SCENARIO)
                .filter(fit)
                .limit(wanted)
                .collect(toList());
    }

    /** Runs these scenarios, and enters their verdicts. */
    @CanIgnoreReturnValue
    public List<Verdict> check(Trial trial, List<Scenario> scenarios) {
        List<Verdict> verdicts = run(trial, scenarios);
        for (Verdict verdict : verdicts) {
            ledger.record(trial.name(), verdict);
            verdict.finding().map(finding -> shrink(trial, finding)).ifPresent(ledger::add);
        }
        return verdicts;
    }

    /** Enters the call that has ended the run. For the thread that has given the run up. */
    public void hung(FunctionFailure failure) {
        Optional.ofNullable(shrinking).ifPresent(ledger::add);
        ledger.add(onHang.apply(failure));
    }

    private List<Verdict> run(Trial trial, List<Scenario> scenarios) {
        onHang = failure -> trial.hung(scenarios.get(0), failure);
        List<Verdict> verdicts = scenarios.isEmpty() ? List.of() : trial.run(scenarios);
        onHang = failure -> Finding.of(target.name(), failure);
        return verdicts;
    }

    private Shape bounded(Shape shape) {
        int shortest = target.kind().takesGroups() ? 3 : 1;
        Shape shorter =
                budget.hasVerySlowCalls()
                        ? shape.upTo(shortest)
                        : budget.isSlow() ? shape.upTo(8) : shape;
        return smallNumbers ? shorter.withSmallNumbers() : shorter;
    }

    private Finding shrink(Trial trial, Finding found) {
        if (generator == null || found.endsTheRun()) {
            return ranked(trial, found);
        }
        shrinking = found;
        List<Map.Entry<Trial, Scenario>> replays = trial.replays(found);
        Finding shrunk = smallest(trial, found, any -> true);
        Finding witness = replays.isEmpty() ? shrunk : replayed(shrunk, replays);
        if (mayBeFragile(trial, witness)) {
            Trial alone = replays.isEmpty() ? trial : replays.get(0).getKey();
            Finding odd = witness;
            witness =
                    everydayWitness(trial, alone, odd, found)
                            .orElseGet(() -> odd.ranked(Grade.FRAGILE));
        }
        witness.shrunkFrom(found);
        shrinking = null;
        return witness;
    }

    /** A crash on NULL has had its search: with a value in its place, ValidInput has come first. */
    private Optional<Finding> everydayWitness(
            Trial trial, Trial alone, Finding odd, Finding found) {
        if (odd.isOfANull()) {
            return Optional.empty();
        }
        ScenarioGenerator source = requireNonNull(generator);
        List<Scenario> candidates =
                new EverydayWitnesses(source).like(odd.scenario(), found.scenario());
        return withSameCause(trial, odd, candidates, budget.start(Budget.Work.EVERYDAY))
                .map(everyday -> smallest(trial, everyday, source.everyday()::holds))
                .map(
                        everyday ->
                                replayed(everyday, alone, everyday.scenario())
                                        .orElseGet(() -> odd.ranked(everyday.grade())));
    }

    /** What a job shows is not searched further, since each try is a job. */
    private boolean mayBeFragile(Trial trial, Finding finding) {
        return generator != null
                && !trial.runsAllAtOnce()
                && finding.failure()
                        .filter(
                                failure ->
                                        !failure.isInLifecycle()
                                                && !failure.isOverflow()
                                                && !failure.lacksAMember())
                        .isPresent()
                && !generator.everyday().holds(finding.scenario());
    }

    private Finding ranked(Trial trial, Finding finding) {
        return mayBeFragile(trial, finding)
                        && (!finding.endsTheRun()
                                || target.subject()
                                        .watchdog()
                                        .hasSeenARowWorkBefore(finding.failure().orElseThrow()))
                ? finding.ranked(Grade.FRAGILE)
                : finding;
    }

    /**
     * Shrinking on an instance that has had other calls may have dropped the one that is the cause.
     */
    private Finding replayed(Finding shrunk, List<Map.Entry<Trial, Scenario>> replays) {
        Optional<Finding> witness = replayed(shrunk, replays.get(0).getKey(), shrunk.scenario());
        for (Map.Entry<Trial, Scenario> replay : replays) {
            Trial anew = replay.getKey();
            witness =
                    witness.or(
                            () ->
                                    replayed(shrunk, anew, replay.getValue())
                                            .map(found -> smallest(anew, found, any -> true)));
        }
        return witness.orElseGet(() -> shrunk.note(NO_REPLAY));
    }

    private Optional<Finding> replayed(Finding found, Trial anew, Scenario scenario) {
        return withSameCause(anew, found, List.of(scenario), budget.start(Budget.Work.SHRINKING));
    }

    private Finding smallest(Trial trial, Finding found, Predicate<Scenario> wanted) {
        Budget.Timer timer = budget.start(Budget.Work.SHRINKING);
        return new Shrinker(requireNonNull(generator))
                .shrink(
                        found,
                        candidates ->
                                withSameCause(
                                        trial,
                                        found,
                                        candidates.stream().filter(wanted).collect(toList()),
                                        timer),
                        trial.shrinkRounds(found));
    }

    private Optional<Finding> withSameCause(
            Trial trial, Finding found, List<Scenario> candidates, Budget.Timer timer) {
        int batch = trial.runsAllAtOnce() ? Math.max(1, candidates.size()) : 1;
        for (int i = 0; i < candidates.size() && (batch > 1 || !timer.isSpent()); i += batch) {
            for (Verdict verdict : run(trial, candidates.subList(i, i + batch))) {
                if (verdict.finding()
                        .filter(finding -> finding.cause().equals(found.cause()))
                        .isPresent()) {
                    return verdict.finding();
                }
            }
        }
        return Optional.empty();
    }
}
