package dev.udfkit.testkit.internal.function;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.Plan;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a run has seen besides results: the plans that it went through, and the function's metrics.
 */
public final class Observations {
    private final Set<Plan> passed = EnumSet.noneOf(Plan.class);
    private final Map<Plan, String> skipped = new EnumMap<>(Plan.class);
    private @Nullable Supplier<Metrics> source;
    private @Nullable Metrics metrics;

    public void passed(Plan plan) {
        passed.add(plan);
        skipped.remove(plan);
    }

    public void skipped(Plan plan, String reason) {
        if (!passed.contains(plan)) {
            skipped.put(plan, reason);
        }
    }

    /** The first pass over the rows is the one whose metrics count. */
    public void metrics(Supplier<Metrics> ofOnePass) {
        source = source == null ? ofOnePass : source;
    }

    public Metrics metrics() {
        if (metrics == null) {
            metrics = requireNonNull(source).get();
        }
        return metrics;
    }

    public Set<Plan> passedPlans() {
        return Collections.unmodifiableSet(passed);
    }

    public Map<Plan, String> skippedPlans() {
        return Collections.unmodifiableMap(skipped);
    }
}
