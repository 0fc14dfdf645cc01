package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.assertMatchesFile;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;
import static dev.udfkit.testkit.UdfAssertions.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.fixtures.Faulty;
import dev.udfkit.testkit.fixtures.Unusual;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.samples.BusiestPageHits;
import dev.udfkit.testkit.samples.DoubleSum;
import dev.udfkit.testkit.samples.MeanLatency;
import dev.udfkit.testkit.samples.RecordHigh;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.java.tuple.Tuple2;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AggregateExampleTest {
    static final List<Change> WITH_UPDATE =
            List.of(insert(10, 1), insert(20, 2), update(20, 2).to(40, 2), insert(40, 1));

    @Test
    void takesInsertsDeletesAndUpdates() {
        assertThatAggregate(WeightedAvg.class)
                .given(insert(10L, 1), insert(20L, 2), insert(30L, 3), delete(20L, 2))
                .returns(25L);
        assertThatAggregate(WeightedAvg::new).given(WITH_UPDATE).returns(32);
        assertThatAggregate(WeightedAvg.class).given(insert(10, 1), delete(10, 1)).returns(null);
        assertThatAggregate(WeightedAvg.class)
                .given(insert(null, 1), insert(5, null))
                .returns(null);
        assertThatAggregate(WeightedAvg.class).given().returns(null);
        assertThatAggregate(Unusual.CountRows.class).given(insert(), insert(), delete()).returns(1);
    }

    @Test
    void wrongExpectationFails() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.class)
                                                .given(insert(10, 1), insert(20, 2))
                                                .returns(15)))
                .hasMessageStartingWith("WeightedAvg gives a wrong result for these rows.")
                .hasMessageContaining("expected: 15\n   but was: 16");
    }

    static Stream<Arguments> faultsAndThePathsThatShowThem() {
        return Stream.of(
                Arguments.of(WeightedAvg.EmptyRetract.class, "in a streaming GROUP BY on heap"),
                Arguments.of(WeightedAvg.GetValueResets.class, "in a streaming GROUP BY on heap"),
                Arguments.of(
                        WeightedAvg.RetractIgnoresEmpty.class,
                        "in two-phase aggregation with bundles of 1"),
                Arguments.of(
                        WeightedAvg.EmptyMerge.class, "in two-phase aggregation with bundles of 1"),
                Arguments.of(
                        WeightedAvg.MergeOverwrites.class,
                        "in two-phase aggregation with bundles of 1"),
                Arguments.of(
                        WeightedAvg.MergeSkipsZero.class,
                        "in two-phase aggregation with bundles of 2"),
                Arguments.of(WeightedAvg.MergeReadsTwice.class, "in batch"));
    }

    @ParameterizedTest
    @MethodSource("faultsAndThePathsThatShowThem")
    void oneExampleGoesAlongEveryPath(Class<? extends WeightedAvg> function, String path) {
        assertThat(failureOf(() -> assertThatAggregate(function).given(WITH_UPDATE).returns(32)))
                .hasMessageStartingWith(function.getSimpleName() + " gives a wrong result " + path);
    }

    @Test
    void retractIsTriedEvenWithoutADelete() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.EmptyRetract.class)
                                                .given(insert(10, 1), insert(20, 2))
                                                .returns(16)))
                .hasMessageContaining("when a row is retracted and comes again");
    }

    @Test
    void slicesAreMergedAgainAndResultsHeld() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(Faulty.SharedCounter.class)
                                                .given(insert(1), insert(2))
                                                .returns(2)))
                .hasMessageContaining("in a HOP window");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(Faulty.SharedHistogram.class)
                                                .given(insert(true))
                                                .returns(List.of(0, 1))))
                .hasMessageContaining("as it was returned");
    }

    @Test
    void dataViewsAreTriedOnRocksDb() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(BusiestPageHits.class)
                                                .given(insert("a"), insert("a"))
                                                .returns(2)))
                .hasMessageContaining("in a streaming GROUP BY on RocksDB");
    }

    @Test
    void failureShowsPathRowsAndCalls() {
        assertMatchesFile(
                "example",
                failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.MergeSkipsZero.class)
                                                .given(WITH_UPDATE)
                                                .returns(32))
                        .getMessage());
    }

    @Test
    void exceptionLeadsWithMethodAndRow() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.RetractThrows.class)
                                                .given(WITH_UPDATE)
                                                .returns(32)))
                .hasMessageStartingWith(
                        "RetractThrows throws in retract(20, 2): java.lang.IllegalArgumentException: nothing to retract")
                .hasCauseExactlyInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void deletesNeedARetractMethod() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(MeanLatency.class)
                                                .given(insert(1), insert(3), delete(3))
                                                .returns(1.0)))
                .hasMessageStartingWith(
                        "MeanLatency cannot take deletes or updates: it has no retract method.");
    }

    @Test
    void deleteOfAMissingRowIsRefused() {
        assertThatThrownBy(
                        () ->
                                assertThatAggregate(WeightedAvg.class)
                                        .given(insert(10, 1), delete(11, 1), insert(11, 1))
                                        .returns(10))
                .hasMessage(
                        "-D(11, 1) takes back a row that is not there. Insert (11, 1) before it.");
    }

    @Test
    void literalThatWouldLoseSomethingIsRefused() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.class)
                                                .given(insert(1.5, 1))
                                                .returns(1)))
                .hasMessageContaining("1.5 (Double) does not fit BIGINT");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.class)
                                                .given(insert(1))
                                                .returns(1)))
                .hasMessageContaining("has 1 values where 2 are needed");
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.class)
                                                .given(insert(1, 1))
                                                .returns("1")))
                .hasMessageContaining("can never give the expected value");
    }

    @Test
    void methodsAreMatchedAsFlinkMatchesThem() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(Faulty.RetractOfOtherType.class)
                                                .given(insert(1))
                                                .returns(1)))
                .hasMessageStartingWith("Flink rejects RetractOfOtherType")
                .hasMessageContaining("'retract'");
    }

    @Test
    void literalsPickTheOverload() {
        assertThatAggregate(Unusual.Overloaded.class).given(insert(5)).returns(1);
        assertThatAggregate(Unusual.Overloaded.class).given(insert(5), insert(0.5)).returns(20);
        assertThatAggregate(Unusual.Overloaded.class).given(insert("abc")).returns(3);
        assertThatAggregate(Unusual.Overloaded.class)
                .withArgumentTypes("DOUBLE")
                .given(insert(5))
                .returns(10);
        assertThatAggregate(Unusual.CountArguments.class).given(insert(1, 2, 3, 4, 5)).returns(5);
        assertThatAggregate(Unusual.CountNulls.class)
                .given(insert(List.of(1)), insert(null))
                .returns(1);
        assertThatAggregate(Unusual.CountAbove.class).given(insert(4, 5), insert(6, 5)).returns(1);
    }

    @Test
    void expectedValueMeansThatValue() {
        List<Change> lossy = List.of(insert(1e15), insert(0.1), insert(0.2), delete(1e15));
        assertThat(failureOf(() -> assertThatAggregate(DoubleSum.class).given(lossy).returns(0.3)))
                .hasMessageContainingAll("but was: 0.375", "withTolerance");
        assertThatAggregate(DoubleSum.class).withTolerance(0.1).given(lossy).returns(0.3);
        assertThatAggregate(DoubleSum.class)
                .given(insert(0.1), insert(0.2), insert(0.3))
                .returns(0.6);
        assertThatAggregate(DoubleSum.class)
                .given(insert(0.0), insert(0.1), insert(0.2), delete(0.1), delete(0.2))
                .returns(0.0);
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(DoubleSum.class)
                                                .given(insert(0.1), insert(0.2))
                                                .returns(0.300001)))
                .hasMessageContaining("but was: 0.30000000000000004");
    }

    @Test
    void tableAggregateEndsWithItsRowsInAnyOrder() {
        assertThatTableAggregate(Unusual.TopTwo.class)
                .given(insert(1), insert(7), insert(5), delete(7))
                .emits(row(2, 1), Tuple2.of(1, 5L));
        assertThatTableAggregate(Unusual.TopTwo.class).given(insert(null)).emitsNothing();
        assertThat(
                        failureOf(
                                () ->
                                        assertThatTableAggregate(RecordHigh.class)
                                                .given(insert(1), insert(2))
                                                .emits(row("high", 2))))
                .hasMessageContaining("but was: (\"high\", 1), (\"high\", 2)");
    }

    @Test
    void functionThatNeverReturnsTimesOut() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatAggregate(WeightedAvg.Hangs.class)
                                                .withTimeout(Duration.ofSeconds(2))
                                                .given(insert(1, 1), insert(7, 1))
                                                .returns(4)))
                .hasMessageStartingWith("Hangs did not return within 2 s")
                .hasMessageEndingWith("accumulate(7, 1)");
    }
}
