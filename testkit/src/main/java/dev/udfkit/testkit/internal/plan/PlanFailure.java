package dev.udfkit.testkit.internal.plan;

import dev.udfkit.testkit.internal.report.Report;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.scenario.Shrinker;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A scenario that goes wrong in a plan. */
final class PlanFailure implements Shrinker.Failing {
    private final Scenario scenario;
    private final Supplier<Report> report;
    private final @Nullable Throwable cause;

    PlanFailure(Scenario scenario, Supplier<Report> report, @Nullable Throwable cause) {
        this.scenario = scenario;
        this.report = report;
        this.cause = cause;
    }

    @Override
    public Scenario scenario() {
        return scenario;
    }

    /** Whether the job failed, which takes a job for each scenario to pin down. */
    boolean isCrash() {
        return cause != null;
    }

    AssertionError toError(String... lastParagraphs) {
        Report whole = report.get();
        Arrays.stream(lastParagraphs).forEach(whole::paragraph);
        return whole.toError(cause);
    }
}
