package dev.udfkit.testkit;

import dev.udfkit.testkit.internal.function.Observations;
import java.util.Map;
import java.util.Set;
import org.assertj.core.annotation.CanIgnoreReturnValue;

/** What an example that has passed can tell besides. */
public final class Outcome {
    private final Observations observations;

    Outcome(Observations observations) {
        this.observations = observations;
    }

    /**
     * Checks a metric after one pass over the example's rows: a gauge's value, or the count of a
     * counter, meter or histogram.
     *
     * @param name the metric's name, after as many of its groups as make it unique, joined with
     *     dots
     */
    @CanIgnoreReturnValue
    public Outcome hasMetric(String name, Object expected) {
        observations.metrics().expect(name, expected);
        return this;
    }

    /** The plans in which the example has run. Empty in memory. */
    public Set<Plan> passedPlans() {
        return observations.passedPlans();
    }

    /** The plans that could not be served, each with the reason. */
    public Map<Plan, String> skippedPlans() {
        return observations.skippedPlans();
    }
}
