package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.report.Report;
import dev.udfkit.testkit.internal.report.Trace;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Seed;
import dev.udfkit.testkit.internal.scenario.Shrinker;

/** A scenario that breaks a law. */
final class Counterexample implements Shrinker.Failing {
    private final LawCheck<?> check;
    private final Scenario scenario;
    private final Trace trace;
    private final RuntimeException problem;

    /** The problem is a {@link Mismatch} or a {@link FunctionFailure}. */
    Counterexample(LawCheck<?> check, Scenario scenario, Trace trace, RuntimeException problem) {
        this.check = check;
        this.scenario = scenario;
        this.trace = trace;
        this.problem = problem;
    }

    @Override
    public Scenario scenario() {
        return scenario;
    }

    AssertionError toError(String function, int originalSteps) {
        FunctionFailure failure =
                problem instanceof FunctionFailure ? (FunctionFailure) problem : null;
        Report report =
                new Report(
                                "["
                                        + check.law()
                                        + "] "
                                        + function
                                        + " "
                                        + (failure == null ? check.headline() : failure.describe()))
                        .paragraph(trace);
        if (failure == null) {
            ((Mismatch) problem).addTo(report);
        }
        report.paragraph(check.advice());
        check.bench.failingExample(scenario).ifPresent(report::paragraph);
        if (scenario.size() > 0) {
            report.paragraph(Seed.footer(originalSteps, scenario.size()));
        }
        return report.toError(failure == null ? null : failure.thrown());
    }
}
