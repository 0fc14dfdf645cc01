package dev.udfkit.testkit.internal.laws;

import dev.udfkit.testkit.internal.core.function.Budget;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.memory.Session;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Verdict;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import dev.udfkit.testkit.internal.core.value.Struct;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A law about what only a running cluster shows. It is one experiment, for which it picks its own
 * scenarios, so there is nothing to search or to shrink.
 */
abstract class ProductionLaw<S extends Session<?>> extends LawCheck<S> {
    static final Verdict NO_ROWS = Verdict.undecided("it takes too few of the generated rows");

    static final Verdict NO_SUSPECT = Verdict.undecided("no call in its code bears on that");

    /** A slow function gets fewer scenarios, but not fewer than this. */
    private static final int FEWEST = 2;

    private IntFunction<List<Scenario>> source = count -> List.of();

    ProductionLaw(S session, String advice) {
        super(session, "", advice);
    }

    /** A failure of it has a finding from {@link #broken}. */
    abstract Verdict experiment();

    @Override
    final void drawFrom(IntFunction<List<Scenario>> generated) {
        source = generated;
    }

    @Override
    final Verdict verify(Scenario none) {
        return experiment();
    }

    @Override
    final int scenarios(int share) {
        return 0;
    }

    @Override
    Shape shape() {
        return Shape.INSERTS
                .withSmallNumbers()
                .upTo(session.match(calls -> 1, aggregate -> 4, process -> 10));
    }

    @Override
    final List<Scenario> near(Scenario scenario) {
        return List.of();
    }

    @Override
    final List<Class<?>> buildsOn() {
        return List.of();
    }

    /** The different ones of so many generated scenarios that the function takes, with results. */
    final Map<Scenario, @Nullable Object> accepted(int drawn) {
        Map<Scenario, @Nullable Object> results = new LinkedHashMap<>();
        Set<List<Struct>> seen = new HashSet<>();
        List<Scenario> scenarios = source.apply(drawn);
        Budget.Timer timer = session.budget().start(Budget.Work.SAMPLES);
        for (Scenario scenario : scenarios) {
            if (results.size() >= FEWEST && timer.isSpentAfter(seen.size())) {
                break;
            }
            try {
                if (seen.add(scenario.addedRows())) {
                    session.newTrace();
                    results.put(scenario, session.plain(scenario));
                }
            } catch (FunctionFailure refusedOrKnown) {
                if (refusedOrKnown.fillsTheHeap()) {
                    break;
                }
            }
        }
        return results;
    }

    /** The headline completes a sentence that starts with the function's name. */
    final Finding broken(String headline) {
        return broken(headline, Verdict.PASSED);
    }

    /** The same, with the expected and the actual result of a wrong verdict. */
    final Finding broken(String headline, Verdict wrong) {
        return Finding.of(name(), session.target().name(), wrong, headline);
    }

    @Override
    final boolean isOneExperiment() {
        return true;
    }
}
