package dev.udfkit.examples.ordered;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;

import dev.udfkit.testkit.AggregatingAssert;
import dev.udfkit.testkit.Plan;
import java.time.LocalDateTime;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.java.tuple.Tuple2;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OrderedExamplesTest {
    @Test
    void largestValueFallsBackWhenTheMaximumIsRetracted() {
        assertThatAggregate(LargestValue.class)
                .given(insert(3), insert(9), insert(9), insert(5), delete(9), delete(9))
                .returns(5);
        assertThatAggregate(LargestValue.class).given(insert(null)).returns(null);
    }

    @Test
    void medianIsTheMiddleValueOrTheMeanOfTwo() {
        assertThatAggregate(Median.class).given(insert(1), insert(100), insert(2)).returns(2.0);
        assertThatAggregate(Median.class)
                .given(insert(1), insert(100), insert(2), delete(100))
                .returns(1.5);
        assertThatAggregate(Median.class)
                .given(insert(Long.MAX_VALUE), insert(Long.MAX_VALUE))
                .returns(0x1p63);
    }

    @Test
    void percentileIsAValueOfTheGroup() {
        assertThatAggregate(Percentile95.class).given(insert(7.0)).returns(7.0);
        assertThatAggregate(Percentile95.class)
                .given(IntStream.rangeClosed(1, 20).mapToObj(n -> insert((double) n)).toList())
                .returns(19.0);
        assertThatAggregate(Percentile95.class)
                .given(IntStream.rangeClosed(1, 21).mapToObj(n -> insert((double) n)).toList())
                .returns(20.0);
    }

    @Test
    void distinctCountKeepsAValueUntilItsLastRowGoes() {
        assertThatAggregate(DistinctCount.class)
                .given(insert("a"), insert("a"), insert("b"), insert("c"), delete("a"), delete("c"))
                .returns(2);
        assertThatAggregate(DistinctCount.class).given(insert(null)).returns(0);
    }

    @Test
    void latestValueGoesByTimeAndThenByValue() {
        LocalDateTime noon = LocalDateTime.parse("2024-01-01T12:00");

        assertThatAggregate(LatestValue.class)
                .given(
                        insert(noon, "b"),
                        insert(noon, "a"),
                        insert(noon.plusHours(1), "c"),
                        insert(noon.minusHours(1), "z"),
                        delete(noon.plusHours(1), "c"))
                .returns("b");
    }

    @Test
    void topThreeMovesTheFourthUp() {
        assertThatTableAggregate(TopThree.class)
                .given(
                        insert(1, "a"),
                        insert(2, "b"),
                        insert(3, "c"),
                        insert(4, "d"),
                        insert(5, "e"),
                        delete(4, "d"))
                .emits(Tuple2.of("e", 5L), Tuple2.of("c", 3L), Tuple2.of("b", 2L));
    }

    static Stream<Named<AggregatingAssert<?>>> examples() {
        return Stream.of(
                Named.of("LargestValue", assertThatAggregate(LargestValue.class)),
                Named.of("Median", assertThatAggregate(Median.class)),
                Named.of("Percentile95", assertThatAggregate(Percentile95.class)),
                Named.of("DistinctCount", assertThatAggregate(DistinctCount.class)),
                Named.of("LatestValue", assertThatAggregate(LatestValue.class)),
                Named.of("TopThree", assertThatTableAggregate(TopThree.class)));
    }

    /** {@code -Dudfkit.allPlans=true} runs every plan, in about 15 s for each example. */
    @ParameterizedTest
    @MethodSource("examples")
    void obeysTheLaws(AggregatingAssert<?> example) {
        Plan[] plans =
                Boolean.getBoolean("udfkit.allPlans")
                        ? new Plan[0]
                        : new Plan[] {Plan.GROUP_BY_UPDATING, Plan.LEGACY_SESSION};

        example.mustRetract().mustMerge().onCluster(plans).obeysLaws();
    }
}
