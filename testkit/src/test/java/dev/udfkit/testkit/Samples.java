package dev.udfkit.testkit;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;

import dev.udfkit.testkit.samples.BusiestPageHits;
import dev.udfkit.testkit.samples.DistinctIds;
import dev.udfkit.testkit.samples.DistinctUsers;
import dev.udfkit.testkit.samples.DoubleSum;
import dev.udfkit.testkit.samples.Extremes;
import dev.udfkit.testkit.samples.FeeTotal;
import dev.udfkit.testkit.samples.JoinedText;
import dev.udfkit.testkit.samples.LowerQuartile;
import dev.udfkit.testkit.samples.MaxTemperature;
import dev.udfkit.testkit.samples.MeanLatency;
import dev.udfkit.testkit.samples.MoneyTotal;
import dev.udfkit.testkit.samples.OrderRevenue;
import dev.udfkit.testkit.samples.PeakValue;
import dev.udfkit.testkit.samples.RecordHigh;
import dev.udfkit.testkit.samples.RunningMedian;
import dev.udfkit.testkit.samples.TagUnion;
import dev.udfkit.testkit.samples.TotalLength;
import dev.udfkit.testkit.samples.UniqueVisitors;
import dev.udfkit.testkit.samples.WholeMean;
import dev.udfkit.testkit.samples.XorChecksum;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.table.functions.AggregateFunction;

/**
 * Aggregates as people write them, right and wrong. The labels are model-labelled, and checked
 * here.
 */
final class Samples {
    private Samples() {}

    /** The law is null for a correct function. The plan is null if no job shows the fault. */
    record Sample(String name, Supplier<FunctionAssert<?>> assertion, Law law, Plan plan) {
        @Override
        public String toString() {
            return name;
        }
    }

    static List<Sample> correct() {
        return List.of(
                sample(DistinctUsers.class, null, null),
                sample(DoubleSum.class, null, null),
                sample(LowerQuartile.class, null, null),
                sample(MoneyTotal.class, null, null),
                new Sample(
                        "JoinedText",
                        () -> assertThatAggregate(JoinedText.class).orderSensitive(),
                        null,
                        null),
                new Sample("Extremes", () -> assertThatTableAggregate(Extremes.class), null, null));
    }

    static List<Sample> broken() {
        return List.of(
                sample(BusiestPageHits.class, Law.DATA_VIEWS, Plan.ROCKSDB),
                sample(DistinctIds.class, Law.DATA_VIEWS, Plan.ROCKSDB),
                sample(FeeTotal.class, Law.ACCUMULATOR_SERIALIZATION, Plan.GROUP_BY),
                sample(MeanLatency.class, Law.MERGE, Plan.TWO_PHASE_1),
                sample(PeakValue.class, Law.RETRACTION, Plan.GROUP_BY_UPDATING),
                sample(RunningMedian.class, Law.RETRACTION_BEFORE_MERGE, Plan.TWO_PHASE_1),
                sample(TagUnion.class, Law.MERGE_LEAVES_OTHER_SIDE, Plan.HOP),
                // Rows that are known to crash it are kept out of the jobs.
                sample(TotalLength.class, Law.NULL_ARGUMENTS, null),
                sample(UniqueVisitors.class, Law.INDEPENDENT_GROUPS, Plan.GROUP_BY),
                sample(WholeMean.class, Law.EMPTY_ACCUMULATOR, Plan.GROUP_BY),
                sample(XorChecksum.class, Law.UNTOUCHED_ARGUMENTS, null),
                new Sample(
                        "RecordHigh",
                        () -> assertThatTableAggregate(RecordHigh.class),
                        Law.INCREMENTAL_EMIT,
                        Plan.GROUP_BY),
                sample(MaxTemperature.class, Law.START_VALUES, null),
                new Sample(
                        "OrderRevenue",
                        () ->
                                assertThatAggregate(OrderRevenue.class)
                                        .ignoring(Advice.WRAP_AROUND, "the reference shows it")
                                        .withReference(
                                                rows ->
                                                        rows.withoutNulls().stream()
                                                                .mapToLong(
                                                                        row ->
                                                                                (long)
                                                                                                row
                                                                                                        .<Integer>
                                                                                                                getFieldAs(
                                                                                                                        0)
                                                                                        * row
                                                                                                .<Integer>
                                                                                                        getFieldAs(
                                                                                                                1))
                                                                .sum()),
                        Law.REFERENCE,
                        null));
    }

    private static Sample sample(
            Class<? extends AggregateFunction<?, ?>> function, Law law, Plan plan) {
        return new Sample(function.getSimpleName(), () -> assertThatAggregate(function), law, plan);
    }
}
