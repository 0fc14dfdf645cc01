package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.memory.Watchdog;
import dev.udfkit.testkit.internal.memory.Workbench;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.report.Report;
import dev.udfkit.testkit.internal.report.Trace;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.scenario.Seed;
import dev.udfkit.testkit.internal.scenario.Shape;
import dev.udfkit.testkit.internal.scenario.Shrinker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Searches for a scenario in which one overload breaks one of its laws. */
final class LawSearch {
    private static final int SHRINK_ROUNDS = 500;

    /** Shrinking stops after running this many steps, which only a long counterexample reaches. */
    private static final int SHRINK_STEPS = 500_000;

    private static final int ATTEMPTS_PER_SCENARIO = 20;

    private final Workbench bench;
    private final ScenarioGenerator generator;
    private final Watchdog watchdog;
    private final String function;
    private final List<LawCheck<?>> checks;
    private volatile @Nullable Law running;
    private long shrinkSteps;

    /** Messages call the function by the given name. */
    LawSearch(Workbench bench, ScenarioGenerator generator, Watchdog watchdog, String function) {
        this.bench = bench;
        this.generator = generator;
        this.watchdog = watchdog;
        this.function = function;
        this.checks = Laws.of(bench);
    }

    /** Runs about the given number of scenarios, shared among the laws that apply. */
    void run(int scenarios, Findings findings) {
        List<LawCheck<?>> applicable = new ArrayList<>();
        for (LawCheck<?> check : checks) {
            Optional<String> reason =
                    Optional.ofNullable(bench.settings().ignoredLaws.get(check.law()))
                            .map(why -> "ignored: " + why)
                            .or(check::whyNotApplicable);
            reason.ifPresentOrElse(
                    why -> findings.skipped(check.law(), why), () -> applicable.add(check));
        }
        int perThousand = applicable.stream().mapToInt(check -> check.scenarios(1000)).sum();
        int share =
                (int)
                        Math.min(
                                Integer.MAX_VALUE / 3 / ATTEMPTS_PER_SCENARIO,
                                1 + scenarios * 1000L / Math.max(1, perThousand));
        for (LawCheck<?> check : applicable) {
            running = check.law();
            findings.passed(check.law(), search(check, check.scenarios(share)));
        }
    }

    AssertionError timeout(TimeoutException stuck) {
        return new Report(
                        (running == null ? "" : "[" + running + "] ")
                                + function
                                + " "
                                + watchdog.describeTimeout()
                                + ".")
                .paragraph(bench.trace())
                .paragraph(
                        "It hangs in the last step, or in reading the result after it.\nIf it is only slow, allow more with withTimeout(...).")
                .paragraph(Seed.replayHint())
                .toError(stuck);
    }

    /** Returns how many scenarios passed. A law that needs none runs once, on no rows. */
    private int search(LawCheck<?> check, int wanted) {
        if (wanted == 0) {
            failIfBroken(check, new Scenario(List.of(), 0));
            return 1;
        }
        Random dice = Seed.diceFor(check.law().name());
        Shape shape = check.shape();
        int passed = 0;
        int substantial = 0;
        int needed = (wanted + 3) / 4;
        String lastRefusal = "";
        for (int attempt = 0;
                attempt < wanted * ATTEMPTS_PER_SCENARIO
                        && (passed < wanted || substantial < needed);
                attempt++) {
            Scenario scenario = generator.next(dice, shape);
            try {
                failIfBroken(check, scenario);
                passed++;
                substantial += generator.isSubstantial(scenario) ? 1 : 0;
            } catch (Discarded discarded) {
                lastRefusal = String.valueOf(discarded.getMessage());
            }
        }
        if (substantial < needed) {
            throw NeedsValues.refused(
                    "[" + check.law() + "] " + function,
                    substantial,
                    wanted * ATTEMPTS_PER_SCENARIO,
                    lastRefusal);
        }
        return passed;
    }

    private void failIfBroken(LawCheck<?> check, Scenario scenario) {
        Optional<Counterexample> found = attempt(check, scenario);
        if (found.isPresent()) {
            Counterexample smallest =
                    new Shrinker(generator)
                            .shrink(
                                    found.get(),
                                    candidates -> firstFailing(check, candidates),
                                    SHRINK_ROUNDS);
            throw smallest.toError(function, scenario.size());
        }
    }

    private Optional<Counterexample> firstFailing(LawCheck<?> check, List<Scenario> candidates) {
        for (Scenario candidate : candidates) {
            shrinkSteps += candidate.size();
            try {
                Optional<Counterexample> found =
                        shrinkSteps > SHRINK_STEPS ? Optional.empty() : attempt(check, candidate);
                if (found.isPresent()) {
                    return found;
                }
            } catch (Discarded refused) {
                // A refused candidate is no counterexample. The next may be.
            }
        }
        return Optional.empty();
    }

    private Optional<Counterexample> attempt(LawCheck<?> check, Scenario scenario) {
        watchdog.progress();
        bench.newTrace();
        try {
            check.verify(scenario);
            return Optional.empty();
        } catch (Mismatch mismatch) {
            return Optional.of(new Counterexample(check, scenario, bench.trace(), mismatch));
        } catch (FunctionFailure failure) {
            Trace trace = bench.trace();
            return Optional.of(
                    new Counterexample(blame(check, scenario, failure), scenario, trace, failure));
        }
    }

    /** An exception that the rows cause by themselves belongs to a basic law, whichever met it. */
    private LawCheck<?> blame(LawCheck<?> check, Scenario scenario, FunctionFailure failure) {
        if (failure.isInLifecycle()) {
            return checkOf(Law.OPEN_AND_CLOSE).orElse(check);
        }
        if (scenario.size() == 0 || check.law() == Law.FUNCTION_SERIALIZATION) {
            return check;
        }
        if (bench.excuses(failure, scenario)) {
            throw new Discarded("it " + failure.describe());
        }
        if (bench.plainFailure(scenario).isEmpty()) {
            return check;
        }
        Law basic = bench.basicLawBrokenBy(failure, scenario);
        if (bench.settings().ignoredLaws.containsKey(basic)) {
            throw new Discarded("it " + failure.describe());
        }
        return checkOf(basic).orElse(check);
    }

    private Optional<LawCheck<?>> checkOf(Law law) {
        return checks.stream().filter(check -> check.law() == law).findFirst();
    }
}
