package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatProcess;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.fixtures.ProcessCalls;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Ways to call a process table function that the planner, the operator or the search treat apart.
 */
@Tag("slow")
class ProcessCallsTest {
    @Test
    void functionThatOnlyUpsertsRunsInMemoryAndInAJob() {
        assertThat(
                        assertThatProcess(ProcessCalls.Upserts.class)
                                .onCluster(Plan.PROCESS)
                                .obeysLaws()
                                .passedLaws())
                .contains(Law.VALID_CHANGELOG);
    }

    @Test
    void scalarArgumentsMayBeMapsAndLists() {
        assertThatProcess(ProcessCalls.Rates.class)
                .withConstant("rates", Map.of("EUR", 2.0))
                .withConstant("skipped", List.of("USD"))
                .withColumns("currency STRING")
                .given(insert("EUR"), insert("USD"))
                .emits(row(2.0));
    }

    @Test
    void eachValueOfAScalarMeetsEachOfAnother() {
        assertThat(failureOf(() -> assertThatProcess(ProcessCalls.TwoFlags.class).obeysLaws()))
                .hasMessageContaining("TwoFlags(overall => true, quiet => false)");
    }

    @Test
    void optionalArgumentIsLeftOutUnlessTheTestSaysOtherwise() {
        assertThat(failureOf(() -> assertThatProcess(ProcessCalls.Steps.class).obeysLaws()))
                .hasMessageContaining("Steps(step => NULL) throws");
        assertThatProcess(ProcessCalls.Steps.class).withoutNulls("step").obeysLaws();
    }

    @Test
    void longTimelineFillsABatchInAField() {
        assertThat(failureOf(() -> assertThatProcess(ProcessCalls.Batches.class).obeysLaws()))
                .hasMessageContaining("[IndependentKeys] Batches");
    }

    @Test
    void timeWithNineDigitsCrashesAsItDoesInAJob() {
        assertThat(failureOf(() -> assertThatProcess(ProcessCalls.FineTime.class).obeysLaws()))
                .hasMessageContaining("Give ts a @DataTypeHint with the precision 3");
    }
}
