package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.code.probe.Coverage;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.core.result.ResultText;
import dev.udfkit.testkit.internal.core.text.Manual;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a successful {@link FunctionAssert#obeysLaws()} has checked, and what it has not. */
public final class LawReport {
    private final Result result;
    private final String text;

    LawReport(Result result) {
        this.result = result;
        this.text = new ResultText(result).summary();
    }

    /** The laws that have compared something, and hold. */
    public Set<Law> passedLaws() {
        return ConstantNames.asSet(Law.class, result.laws.passed());
    }

    /**
     * The laws of this kind that do not apply, are ignored or had nothing to compare, each with the
     * reason.
     */
    public Map<Law, String> skippedLaws() {
        return ConstantNames.asMap(Law.class, result.laws.skipped());
    }

    /** The advice that was printed, each kind with a text for each place that it is about. */
    public Map<Advice, List<String>> advice() {
        return ConstantNames.asMap(Advice.class, result.laws.advice());
    }

    /** How many lines of the function's own code have run. 0 if they could not be counted. */
    public int linesRun() {
        return result.coverage().map(Coverage::linesRun).orElse(0);
    }

    /**
     * The lines of its own code that no scenario has reached, each as in {@code Total.java:12}.
     *
     * @throws IllegalStateException if they could not all be counted, where an empty list would
     *     look like a pass
     */
    public List<String> linesNotRun() {
        return result.coverage()
                .filter(lines -> lines.isWhole)
                .map(Coverage::linesNotRun)
                .orElseThrow(
                        () ->
                                new IllegalStateException(
                                        "The lines of "
                                                + result.title()
                                                + " could not all be counted. Drop the call of linesNotRun(), or remove the cause that the check has printed. "
                                                + Manual.see("inputs.md#limits")));
    }

    /** How many scenarios have passed in memory. */
    public long scenarios() {
        return result.laws.scenarios();
    }

    /** How many more the function has turned down on purpose. */
    public long refusedScenarios() {
        return result.laws.refusals();
    }

    /** For each line from which a refusal escapes, its place and the smallest such input. */
    public List<String> refusals() {
        return result.laws.escapes();
    }

    /** The plans in which scenarios have run. Empty unless the check was on the cluster. */
    public Set<Plan> passedPlans() {
        return ConstantNames.asSet(Plan.class, result.plans.passed());
    }

    /** The plans that could not be served, each with the reason. */
    public Map<Plan, String> skippedPlans() {
        return ConstantNames.asMap(Plan.class, result.plans.skipped());
    }

    @Override
    public String toString() {
        return text;
    }
}
