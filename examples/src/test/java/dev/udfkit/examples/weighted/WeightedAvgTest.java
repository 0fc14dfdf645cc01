package dev.udfkit.examples.weighted;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.update;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.Plan;
import org.junit.jupiter.api.Test;

class WeightedAvgTest {
    @Test
    void forgetsADeletedRow() {
        assertThatAggregate(WeightedAvg.class)
                .given(insert(10, 1), insert(20, 2), insert(30, 3), delete(20, 2))
                .returns(25);
    }

    @Test
    void obeysTheLaws() {
        assertThatAggregate(WeightedAvg.class).mustRetract().mustMerge().obeysLaws();
    }

    @Test
    void followsAnUpdateInRealJobs() {
        assertThatAggregate(WeightedAvg.class)
                .onCluster(
                        Plan.GROUP_BY_UPDATING,
                        Plan.TWO_PHASE_2,
                        Plan.SESSION,
                        Plan.BATCH_TWO_PHASE)
                .given(insert(10, 1), insert(20, 2), update(20, 2).to(40, 2), insert(40, 1))
                .returns(32);
    }

    @Test
    void isNullWithoutWeight() {
        assertThatAggregate(WeightedAvg.class).given(insert(10, 0), insert(20, null)).returns(null);
    }

    @Test
    void failsRatherThanOverflows() {
        WeightedAvg average = new WeightedAvg();

        assertThatThrownBy(() -> average.add(average.createAccumulator(), Long.MAX_VALUE, 2))
                .isInstanceOf(ArithmeticException.class);
    }
}
