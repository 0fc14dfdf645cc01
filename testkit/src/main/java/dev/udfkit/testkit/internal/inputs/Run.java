package dev.udfkit.testkit.internal.inputs;

import dev.udfkit.testkit.internal.code.probe.ProbeTrace;
import dev.udfkit.testkit.internal.code.probe.Probes;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.scenario.Scenario;
import dev.udfkit.testkit.internal.core.value.Struct;
import org.jspecify.annotations.Nullable;

/** One scenario on the copy, and what came of it. */
final class Run {
    final Scenario scenario;
    final ProbeTrace trace;
    final @Nullable Object answer;
    final @Nullable FunctionFailure failure;

    Run(
            Scenario scenario,
            ProbeTrace trace,
            @Nullable Object answer,
            @Nullable FunctionFailure failure) {
        this.scenario = scenario;
        this.trace = trace;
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
        return trace.steps() > Probes.MOST_STEPS;
    }

    /** Whether the function has taken it, and given an answer. */
    boolean succeeded() {
        return failure == null && !wasStopped();
    }

    /** How much of the code it has seen. */
    int depth() {
        return trace.outcomes().size();
    }
}
