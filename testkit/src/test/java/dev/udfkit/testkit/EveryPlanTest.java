package dev.udfkit.testkit;

import static dev.udfkit.testkit.AggregateExampleTest.WITH_UPDATE;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.fixtures.Faulty;
import dev.udfkit.testkit.fixtures.Processes;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.samples.TagUnion;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each plan fails a function with the fault that the plan is there for. */
class EveryPlanTest {
    @ParameterizedTest
    @EnumSource
    void planCanFail(Plan plan) {
        assumeTrue(plan != Plan.PROCESS || !FlinkVersion.isOne());
        assertThat(failureOf(faultFor(plan)))
                .hasMessageStartingWith("[" + plan + "] ")
                .hasMessageContaining("gives a wrong result");
    }

    @Test
    void faultsOfStateAndReusePassInPlainGroupBy() {
        countsInNanos(Plan.GROUP_BY).run();
        keepsBuffer(Plan.TWO_PHASE_2).run();
    }

    private static Runnable faultFor(Plan plan) {
        return switch (plan) {
            case GROUP_BY,
                    GROUP_BY_PARALLEL,
                    TABLE_API,
                    OVER_ROWS_UNBOUNDED,
                    OVER_RANGE_UNBOUNDED,
                    BATCH_OVER ->
                    average(WeightedAvg.GetValueResets.class, plan);
            case GROUP_BY_UPDATING, MINI_BATCH, DISTINCT, OVER_ROWS, OVER_RANGE, OVER_PROCTIME ->
                    average(WeightedAvg.EmptyRetract.class, plan);
            case TWO_PHASE_1, FILTER -> average(WeightedAvg.RetractIgnoresEmpty.class, plan);
            case TWO_PHASE_2 -> average(WeightedAvg.MergeSkipsZero.class, plan);
            case TWO_PHASE_PARALLEL, TUMBLE, CUMULATE, SESSION, LEGACY_HOP, LEGACY_SESSION ->
                    average(WeightedAvg.MergeOverwrites.class, plan);
            case BATCH_TWO_PHASE -> average(WeightedAvg.MergeReadsTwice.class, plan);
            case BATCH, LEGACY_TUMBLE, OVER_PROCTIME_UNBOUNDED ->
                    average(WeightedAvg.StateInFunction.class, plan);
            case HOP ->
                    () ->
                            assertThatAggregate(TagUnion.class)
                                    .onCluster(plan)
                                    .given(insert("a"), insert("b"), insert("c"))
                                    .returns("a,b,c");
            case ROCKSDB, ROCKSDB_TWO_PHASE, ROCKSDB_HOP, CRASH, ROCKSDB_CRASH, SAVEPOINT ->
                    countsInNanos(plan);
            case OBJECT_REUSE -> keepsBuffer(plan);
            case COLUMNS ->
                    () ->
                            assertThatScalar(Calls.WrongWhenFolded.class)
                                    .onCluster(plan)
                                    .given("a")
                                    .returns(false);
            case LITERALS ->
                    () ->
                            assertThatScalar(Calls.WrongWhenFolded.class)
                                    .onCluster()
                                    .given("a")
                                    .returns(true);
            case WATERMARK ->
                    () ->
                            assertThatScalar(WatermarkPlanTest.OffsetOrNone.class)
                                    .withJobParameter("offset", "5")
                                    .onCluster()
                                    .given(1)
                                    .returns(Instant.ofEpochSecond(6));
            case PROCESS ->
                    () ->
                            UdfAssertions.assertThatProcess(Processes.InAJob.class)
                                    .onCluster(plan)
                                    .given(insert("a"))
                                    .emits(false);
            case CROSS_JOIN, LEFT_JOIN ->
                    () -> assertThatTable(Calls.Split.class).onCluster(plan).given("a|").emits("a");
        };
    }

    private static Runnable average(Class<? extends WeightedAvg> function, Plan plan) {
        return () -> assertThatAggregate(function).onCluster(plan).given(WITH_UPDATE).returns(32);
    }

    private static Runnable countsInNanos(Plan plan) {
        return () ->
                assertThatAggregate(Faulty.CountsInNanos.class)
                        .onCluster(plan)
                        .given(insert(1, 1), insert(2, 2))
                        .returns(2);
    }

    private static Runnable keepsBuffer(Plan plan) {
        return () ->
                assertThatAggregate(Faulty.LargestBlob.class)
                        .onCluster(plan)
                        .given(insert(new byte[] {2}), insert(new byte[] {1}))
                        .returns(new byte[] {2});
    }
}
