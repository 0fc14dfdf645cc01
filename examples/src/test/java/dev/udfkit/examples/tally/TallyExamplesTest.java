package dev.udfkit.examples.tally;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.udfkit.sdk.SketchAccumulator;
import dev.udfkit.sdk.tally.TallyAggregate;
import dev.udfkit.testkit.AggregateAssert;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TallyExamplesTest {
    @Test
    void meanForgetsAnOutlierAndANan() {
        assertThatAggregate(Mean.class)
                .given(
                        insert(1e17),
                        insert(Double.NaN),
                        insert(21.5),
                        delete(1e17),
                        delete(Double.NaN))
                .returns(21.5);
        assertThatAggregate(Mean.class)
                .given(insert(Double.MAX_VALUE), insert(Double.MAX_VALUE))
                .returns(Double.MAX_VALUE);
        assertThatAggregate(Mean.class).given(insert(null)).returns(null);
    }

    @Test
    void varianceOfEpochTimesDoesNotCancel() {
        assertThatAggregate(Variance.class)
                .given(insert(1_700_000_000_001.0), insert(1_700_000_000_004.0))
                .returns(2.25);
    }

    @Test
    void correlationIsNullUnlessBothColumnsVary() {
        assertThatAggregate(Correlation.class)
                .given(insert(1, 1), insert(2, 3), insert(3, 2))
                .returns(0.5);
        assertThatAggregate(Correlation.class)
                .given(insert(1e300, 1), insert(-1e300, 2))
                .returns(-1);
        assertThatAggregate(Correlation.class).given(insert(1, 5), insert(2, 5)).returns(null);
    }

    @Test
    void weightedPriceKeepsTheDigitsOfItsProducts() {
        BigDecimal millionth = new BigDecimal("0.000001");

        assertThatAggregate(WeightedPrice.class)
                .given(insert(0.25, millionth), insert(0.5, millionth), insert(9, 1), delete(9, 1))
                .returns(0.375);
    }

    @Test
    void percentileInterpolates() {
        assertThatAggregate(Percentile.class)
                .given(insert(10, 0.25), insert(20, 0.25), insert(90, 0.25), delete(90, 0.25))
                .returns(12.5);
    }

    @Test
    void topValuesMovesTheNextUp() {
        assertThatAggregate(TopValues.class)
                .given(insert(1, 2), insert(7, 2), insert(5, 2), insert(9, 2), delete(7, 2))
                .returns(List.of(9, 5));
    }

    @Test
    void modeBreaksATieByOrder() {
        assertThatAggregate(Mode.class)
                .given(insert("c"), insert("c"), insert("b"), insert("b"), insert("a"))
                .returns("b");
        assertThatAggregate(Mode.class)
                .given(insert("c"), insert("c"), insert("a"), delete("c"))
                .returns("a");
    }

    @Test
    void funnelGoesByTime() {
        String steps = "view,cart,buy";

        assertThatAggregate(Funnel.class)
                .given(insert(3, "cart", steps), insert(2, "buy", steps), insert(1, "view", steps))
                .returns(2);
    }

    @Test
    void approxDistinctIsCloseAndTheSameHoweverItIsMerged() {
        ApproxDistinct function = new ApproxDistinct();
        SketchAccumulator whole = function.createAccumulator();
        SketchAccumulator merged = function.createAccumulator();
        for (int from = 0; from < 100_000; from += 10_000) {
            SketchAccumulator part = function.createAccumulator();
            for (int i = 0; i < 10_000; i++) {
                function.accumulate(whole, "user " + (from + i));
                function.accumulate(part, "user " + (99_999 - from - i));
            }
            function.combine(merged, part.copy());
        }

        assertThat(function.getValue(whole))
                .isEqualTo(function.getValue(merged))
                .isCloseTo(100_000L, withinPercentage(5));
        assertThatAggregate(ApproxDistinct.class)
                .given(insert(""), insert("a"), insert("a"))
                .returns(2);
    }

    /** Doubles get values whose sums round, which a function by hand could not be given. */
    static Stream<Named<AggregateAssert>> examples() {
        Function<Random, Object> wide =
                random -> random.nextGaussian() * Math.pow(10, random.nextInt(-20, 20));
        return Stream.of(
                Named.of("Mean", retracting(Mean.class).withGenerator(0, wide)),
                Named.of("Variance", retracting(Variance.class).withGenerator(0, wide)),
                Named.of(
                        "Correlation",
                        retracting(Correlation.class)
                                .withGenerator(0, wide)
                                .withGenerator(1, wide)),
                Named.of("WeightedPrice", retracting(WeightedPrice.class)),
                Named.of("Percentile", retracting(Percentile.class).withConstant(1, 0.9)),
                Named.of("TopValues", retracting(TopValues.class).withConstant(1, 3)),
                Named.of("Mode", retracting(Mode.class)),
                Named.of(
                        "Funnel",
                        retracting(Funnel.class)
                                .withValues(1, "a", "b", "c", null)
                                .withConstant(2, "a,b,a")),
                Named.of("ApproxDistinct", assertThatAggregate(ApproxDistinct.class)));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void obeysTheLawsBitForBit(AggregateAssert example) {
        example.mustMerge().comparingWith(Objects::deepEquals).obeysLaws();
    }

    /** {@code -Dudfkit.examples} takes a regular expression for their names. */
    static Stream<Named<AggregateAssert>> pickedExamples() {
        return examples()
                .filter(e -> e.getName().matches(System.getProperty("udfkit.examples", ".*")));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("pickedExamples")
    void isTheSameBitForBitInEveryPlan(AggregateAssert example) {
        example.onCluster().comparingWith(Objects::deepEquals).obeysLaws();
    }

    private static AggregateAssert retracting(Class<? extends TallyAggregate<?>> function) {
        return assertThatAggregate(function).mustRetract();
    }
}
