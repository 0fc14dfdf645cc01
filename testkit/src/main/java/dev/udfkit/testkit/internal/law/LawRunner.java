package dev.udfkit.testkit.internal.law;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.Subject;
import dev.udfkit.testkit.internal.memory.AggregateBench;
import dev.udfkit.testkit.internal.memory.Watchdog;
import dev.udfkit.testkit.internal.memory.Workbench;
import dev.udfkit.testkit.internal.scenario.Seed;
import dev.udfkit.testkit.internal.value.ValueText;
import java.util.List;

/** Checks the laws of every overload of a function, in memory. */
public final class LawRunner {
    private static final int SCENARIOS = 2400;

    /** Up to this many overloads share the scenarios. Each further one adds its own. */
    private static final int SHARING = 3;

    /** With fewer scenarios, equal results may be chance. */
    private static final int ENOUGH_FOR_VARIETY = 200;

    private LawRunner() {}

    public static Findings run(Subject<?> subject) {
        Findings findings = new Findings();
        List<Overload> overloads = Overload.of(subject, findings::note);
        int scenarios =
                Math.max(1, Seed.scenarios(SCENARIOS) / Math.min(SHARING, overloads.size()));
        List<Workbench> benches =
                overloads.stream()
                        .map(overload -> run(overload, scenarios, findings))
                        .collect(toList());
        if (findings.passedLaws().isEmpty()) {
            throw new AssertionError(
                    "Every law that applies to "
                            + subject.name()
                            + " is ignored, so nothing was checked.");
        }
        if (scenarios >= ENOUGH_FOR_VARIETY
                && benches.stream().noneMatch(Workbench::resultsVaried)) {
            Workbench bench = benches.get(0);
            if (bench instanceof AggregateBench) {
                throw NeedsValues.alwaysTheSame(subject.name(), bench.firstResult());
            }
            findings.note(
                    "every call gave "
                            + ValueText.of(bench.firstResult())
                            + "; withValues(...) would reach more of its code");
        }
        return findings;
    }

    private static Workbench run(Overload overload, int scenarios, Findings findings) {
        Workbench bench = overload.newBench();
        Watchdog watchdog = new Watchdog(bench.settings().scenarioTimeout());
        LawSearch search = new LawSearch(bench, overload.generator(), watchdog, overload.name());
        watchdog.run(
                () -> {
                    try (bench) {
                        overload.prepare(bench);
                        search.run(scenarios, findings);
                    } catch (FunctionFailure outsideAnyScenario) {
                        throw new AssertionError(
                                overload.name() + " " + outsideAnyScenario.describe(),
                                outsideAnyScenario.thrown());
                    }
                },
                search::timeout);
        return bench;
    }
}
