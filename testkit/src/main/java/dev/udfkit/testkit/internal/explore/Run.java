package dev.udfkit.testkit.internal.explore;

import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.probe.Probes;
import dev.udfkit.testkit.internal.probe.Trail;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.value.Struct;
import org.jspecify.annotations.Nullable;

/** One scenario on the copy, and what came of it. */
final class Run {
    final Scenario scenario;
    final Trail trail;
    final @Nullable Object answer;
    final @Nullable FunctionFailure failure;

    Run(
            Scenario scenario,
            Trail trail,
            @Nullable Object answer,
            @Nullable FunctionFailure failure) {
        this.scenario = scenario;
        this.trail = trail;
        this.answer = answer;
        this.failure = failure;
    }

    boolean isOfOneRow() {
        return scenario.size() == 1;
    }

    Struct row() {
        return scenario.steps().get(0).row();
    }

    boolean wasStopped() {
        return trail.steps() > Probes.MOST_STEPS;
    }

    /** Whether the function has taken it, and given an answer. */
    boolean succeeded() {
        return failure == null && !wasStopped();
    }

    /** How much of the code it has seen. */
    int depth() {
        return trail.outcomes().size();
    }
}
