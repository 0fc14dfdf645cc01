package dev.udfkit.testkit;

import static dev.udfkit.testkit.UdfAssertions.allFunctionsIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * Correct functions of every kind and SQL type raise no alarm, with no settings. They are
 * model-labelled.
 */
class CorrectFunctionsTest {
    private static final String PACKAGE = "dev.udfkit.testkit.correct";

    @TestFactory
    Stream<DynamicTest> inMemory() {
        List<DynamicTest> tests = allFunctionsIn(PACKAGE).obeyLaws().toList();
        assertThat(tests).hasSizeGreaterThan(40);
        return tests.stream()
                .map(
                        test ->
                                DynamicTest.dynamicTest(
                                        test.getDisplayName(),
                                        () ->
                                                Reports.onSeeds(
                                                        () ->
                                                                assertThat(
                                                                                catchThrowable(
                                                                                        test
                                                                                                        .getExecutable()
                                                                                                ::execute))
                                                                        .isNull())));
    }

    @Tag("slow")
    @TestFactory
    Stream<DynamicTest> inEveryPlan() {
        return allFunctionsIn(PACKAGE).onCluster().obeyLaws();
    }
}
