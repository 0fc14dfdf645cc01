package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.function.Observations;
import dev.udfkit.testkit.internal.law.Findings;
import java.util.Map;
import java.util.Set;

/** What a successful {@link FunctionAssert#obeysLaws()} has checked, and what it has not. */
public final class LawReport {
    private final String function;
    private final Findings findings;
    private final Observations observations;

    LawReport(String function, Findings findings, Observations observations) {
        this.function = function;
        this.findings = findings;
        this.observations = observations;
    }

    /** The laws that were checked. */
    public Set<Law> passedLaws() {
        return findings.passedLaws();
    }

    /** The laws of this kind of function that do not apply or are ignored, each with the reason. */
    public Map<Law, String> skippedLaws() {
        return findings.skippedLaws();
    }

    /** How many scenarios have passed in memory. */
    public long scenarios() {
        return findings.scenarios();
    }

    /** The plans in which scenarios have run. Empty unless the check was on the cluster. */
    public Set<Plan> passedPlans() {
        return observations.passedPlans();
    }

    /** The plans that could not be served, each with the reason. */
    public Map<Plan, String> skippedPlans() {
        return observations.skippedPlans();
    }

    @Override
    public String toString() {
        return findings.summary(function);
    }
}
