package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.allFunctionsIn;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.outside.Functions.RAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.outside.Functions.Http;
import dev.udfkit.testkit.suite.Functions;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FunctionSuiteTest {
    private static final String PACKAGE = "dev.udfkit.testkit.suite";

    @Test
    void everyConcreteFunctionGetsATest() {
        Map<String, String> outcomes = run(allFunctionsIn(PACKAGE));

        assertThat(outcomes)
                .containsOnlyKeys(
                        "Average", "Broken", "InWindows", "Joined", "Length", "Lookup", "Prefixed")
                .containsEntry("Average", "passed")
                .containsEntry("InWindows", "passed")
                .containsEntry("Length", "passed");
        assertThat(outcomes.get("Lookup"))
                .contains(".with(Lookup.class, assertThatLookup(Lookup.class)");
        assertThat(outcomes.get("Broken")).startsWith("[Merge]");
        assertThat(outcomes.get("Joined")).startsWith("[OrderIndependence]");
        assertThat(outcomes.get("Prefixed"))
                .endsWith(".with(Prefixed.class, assertThatScalar(() -> new Prefixed(...)))");
    }

    @Test
    void functionsCanHaveSettingsOfTheirOwn() {
        Map<String, String> outcomes =
                run(
                        allFunctionsIn(PACKAGE)
                                .with(
                                        Functions.Joined.class,
                                        assertThatAggregate(Functions.Joined.class)
                                                .orderSensitive())
                                .with(
                                        Functions.Prefixed.class,
                                        assertThatScalar(() -> new Functions.Prefixed(">")))
                                .with(
                                        Functions.Average.class,
                                        assertThatAggregate(WeightedAvg.class))
                                .except(Functions.Broken.class, "known to be broken"));

        assertThat(outcomes)
                .containsEntry("Joined", "passed")
                .containsEntry("Prefixed", "passed")
                .containsEntry("Broken", "known to be broken");
        assertThat(outcomes.get("Average")).endsWith("WeightedAvg instead.");
    }

    @Test
    void functionThatReachesOutsideRunsOnlyOnceItIsNamed() {
        String outside = "dev.udfkit.testkit.outside";
        Map<String, String> outcomes = run(allFunctionsIn(outside));

        assertThat(outcomes.remove("Harmless")).isEqualTo("passed");
        assertThat(outcomes.remove("ProcessInALambda")).contains("was not run", ".withValues(0, ");
        assertThat(outcomes)
                .hasSize(6)
                .allSatisfy(
                        (function, outcome) ->
                                assertThat(outcome)
                                        .startsWith(function + " was not run, because it reaches")
                                        .endsWith(
                                                ".with("
                                                        + function
                                                        + ".class, assertThatScalar("
                                                        + function
                                                        + ".class))"));
        assertThat(outcomes.get("Database"))
                .contains("DriverManager.getConnection in Functions.Database.reach, line ");
        assertThat(RAN).isFalse();
        assertThat(run(allFunctionsIn(outside).with(Http.class, assertThatScalar(Http.class))))
                .containsEntry("Http", "passed");
    }

    @Test
    void packageWithoutFunctionsFails() {
        assertThat(failureOf(() -> run(allFunctionsIn("dev.udfkit.nowhere"))))
                .hasMessageStartingWith(
                        "There is no Flink function in the package dev.udfkit.nowhere");
    }

    private static Map<String, String> run(FunctionSuite suite) {
        return suite.obeyLaws()
                .collect(
                        Collectors.toMap(
                                test -> test.getDisplayName().replace("Functions$", ""),
                                test ->
                                        Optional.ofNullable(
                                                        catchThrowable(
                                                                test.getExecutable()::execute))
                                                .map(Throwable::getMessage)
                                                .orElse("passed")));
    }
}
