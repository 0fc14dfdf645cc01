package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.core.result.Result;
import java.util.Map;
import java.util.Set;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** What an example that has passed can tell besides. */
public final class Outcome {
    private final Result result;

    Outcome(Result result) {
        this.result = result;
    }

    /**
     * Checks a metric after one pass over the example's changes: a gauge's value, or the count of a
     * counter, meter or histogram.
     *
     * @param name the metric's name, after as many of its groups as make it unique, joined with
     *     dots
     */
    @CanIgnoreReturnValue
    public Outcome hasMetric(String name, Object expected) {
        result.example().metrics().expect(name, expected);
        return this;
    }

    /** The plans in which the example has run. Empty in memory. */
    public Set<Plan> passedPlans() {
        return ConstantNames.asSet(Plan.class, result.plans.passed());
    }

    /** The plans that could not be served, each with the reason. */
    public Map<Plan, String> skippedPlans() {
        return ConstantNames.asMap(Plan.class, result.plans.skipped());
    }
}
