package dev.udfkit.testkit.internal.plan;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.Plan;
import dev.udfkit.testkit.internal.function.Observations;
import dev.udfkit.testkit.internal.function.Settings;
import dev.udfkit.testkit.internal.report.TextTable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.runtime.util.EnvironmentInformation;

/**
 * Which plans a run has gone through. It ends as a table that tells which queries a function can
 * serve.
 */
final class Summary {
    private final String function;
    private final Set<Plan> requested;
    private final Observations observations;
    private final TextTable table = new TextTable();
    private boolean anyPassed;

    /** Fails at once if the test names a plan that is not among those for the function's kind. */
    Summary(
            String function,
            Settings settings,
            List<Plan> ofThisKind,
            Observations observations,
            String... columns) {
        this.function = function;
        this.requested = settings.plans;
        this.observations = observations;
        requested.stream()
                .filter(plan -> !ofThisKind.contains(plan))
                .forEach(plan -> skip(plan, "that plan is for another kind of function"));
        table.add(
                Stream.concat(Stream.of("plan", "result"), Arrays.stream(columns))
                        .collect(toList()));
    }

    boolean wants(Plan plan) {
        return requested.isEmpty() || requested.contains(plan);
    }

    /** Fails if the test has asked for the plan by name. */
    void skip(Plan plan, String reason) {
        if (requested.contains(plan)) {
            throw new AssertionError(
                    "[" + plan + "] " + function + " cannot run in this plan: " + reason + ".");
        }
        observations.skipped(plan, reason);
        table.add(plan.name(), "not applicable: " + reason);
    }

    void pass(Plan plan, Object... cells) {
        anyPassed = true;
        observations.passed(plan);
        table.add(
                Stream.concat(
                                Stream.of(plan.name(), "passed"),
                                Arrays.stream(cells).map(String::valueOf))
                        .collect(toList()));
    }

    void finish() {
        if (!anyPassed) {
            throw new AssertionError(
                    function + " can run in no plan, so nothing was checked.\n\n" + table);
        }
        System.out.println(
                function + " on Flink " + EnvironmentInformation.getVersion() + "\n" + table);
    }
}
