package dev.udfkit.testkit.internal.memory;

import static java.util.stream.Collectors.joining;

import dev.udfkit.testkit.internal.function.Aggregate;
import dev.udfkit.testkit.internal.function.FunctionFailure;
import dev.udfkit.testkit.internal.function.Subject;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.value.Bag;
import dev.udfkit.testkit.internal.value.JavaSource;
import java.util.Optional;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** Writes a scenario as an assertion that a user can paste into a test. */
final class ExampleSource {
    private static final int LONGEST = 12;

    private ExampleSource() {}

    /** Empty unless the assertion can be written, and would fail. */
    static Optional<String> forAggregate(AggregateBench bench, Scenario scenario) {
        Aggregate aggregate = bench.aggregate();
        Object expected;
        try {
            expected = bench.plainResult(scenario);
        } catch (FunctionFailure noResultToExpect) {
            return Optional.empty();
        }
        if (scenario.size() > LONGEST
                || !JavaSource.canShow(scenario.addedRows())
                || !JavaSource.canShow(expected)
                || passes(bench, scenario, expected)) {
            return Optional.empty();
        }
        String entry =
                aggregate.isTable()
                        ? "assertThatTableAggregate"
                        : aggregate.isSql() ? "assertThatAggregate" : "assertThatStreamAggregate";
        String changes =
                scenario.steps().stream()
                        .map(
                                step ->
                                        (step.adds() ? "insert(" : "delete(")
                                                + JavaSource.join(step.row().fields())
                                                + ")")
                        .collect(joining(", "));
        String outcome =
                !(expected instanceof Bag)
                        ? "returns(" + JavaSource.of(expected) + ")"
                        : ((Bag) expected).rows().isEmpty()
                                ? "emitsNothing()"
                                : "emits(" + JavaSource.join(((Bag) expected).rows()) + ")";
        return Optional.of(
                "  "
                        + entry
                        + "("
                        + creation(bench.subject())
                        + ")\n      .given("
                        + changes
                        + ")\n      ."
                        + outcome
                        + ";");
    }

    private static String creation(Subject<?> subject) {
        return InstantiationUtil.hasPublicNullaryConstructor(subject.functionClass())
                ? subject.name() + ".class"
                : "() -> new " + subject.name() + "(...)";
    }

    private static boolean passes(
            AggregateBench bench, Scenario scenario, @Nullable Object expected) {
        try {
            new ExamplePaths(bench, scenario).verify(expected);
            return true;
        } catch (Mismatch | FunctionFailure e) {
            return false;
        }
    }
}
