package dev.udfkit.testkit.internal.cluster;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.Plan;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import org.junit.jupiter.api.Test;

class SharedClusterTest {
    @Test
    void finishedJobsAreForgotten() throws Exception {
        for (int job = 0; job < 5; job++) {
            assertThatAggregate(WeightedAvg.class)
                    .onCluster(Plan.GROUP_BY)
                    .given(insert(1, 1))
                    .returns(1);
        }

        SharedCluster shared = SharedCluster.acquire();
        try {
            // Flink may archive a job just after it has given its result.
            assertThat(shared.cluster().listJobs().get()).hasSizeLessThanOrEqualTo(2);
        } finally {
            shared.release();
        }
    }
}
