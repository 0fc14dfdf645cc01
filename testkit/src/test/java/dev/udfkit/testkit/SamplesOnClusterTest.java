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
    void planConfirmsWhatTheLawsHaveFound(Sample sample) {
        Plan plan = sample.plan() == null ? Plan.GROUP_BY : sample.plan();
        String report = failureOf(sample.assertion().get().onCluster(plan)::obeysLaws).getMessage();

        assertThat(report).startsWith("[" + sample.law() + "] " + sample.name() + " ");
        assertThat(report.contains("[" + plan + "] " + sample.name() + " "))
                .isEqualTo(sample.plan() != null);
    }
}
