package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.Samples.Sample;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class SamplesOnClusterTest {
    @ParameterizedTest
    @MethodSource("dev.udfkit.testkit.Samples#correct")
    void correctSamplePassesInEveryPlanThatItCanServe(Sample sample) {
        assertThat(sample.assertion().get().onCluster().obeysLaws().passedPlans())
                .contains(Plan.GROUP_BY, Plan.ROCKSDB, Plan.CRASH, Plan.SAVEPOINT);
    }

    @ParameterizedTest
    @MethodSource("dev.udfkit.testkit.Samples#broken")
    void brokenSampleFailsInTheFirstPlanThatCanShowIt(Sample sample) {
        // A fault that no job shows is left to the laws in memory, which follow the plans.
        FunctionAssert<?> assertion =
                sample.plan() == null
                        ? sample.assertion().get().onCluster(Plan.GROUP_BY)
                        : sample.assertion().get().onCluster();

        AssertionError failure = failureOf(assertion::obeysLaws);

        assertThat(failure)
                .hasMessageStartingWith(
                        "["
                                + (sample.plan() == null ? sample.law() : sample.plan())
                                + "] "
                                + sample.name()
                                + " ");
    }
}
