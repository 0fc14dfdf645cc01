package ${package};

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.Plan;
import org.junit.jupiter.api.Test;

class WeightedAvgTest {
    @Test
    void weighsEachValue() {
        assertThatAggregate(WeightedAvg.class).given(insert(10, 1), insert(40, 2)).returns(30);
    }

    @Test
    void failsRatherThanOverflows() {
        WeightedAvg average = new WeightedAvg();

        assertThatThrownBy(() -> average.accumulate(average.createAccumulator(), Long.MAX_VALUE, 2))
                .isInstanceOf(ArithmeticException.class);
    }

    /** Runs real SQL on a MiniCluster, in plans that retract and merge. Name none to run all. */
    @Test
    void forgetsADeletedRow() {
        assertThatAggregate(WeightedAvg.class)
                .onCluster(Plan.GROUP_BY_UPDATING, Plan.TWO_PHASE_2, Plan.SESSION, Plan.BATCH)
                .given(insert(10, 1), insert(20, 2), insert(30, 3), delete(20, 2), insert(50, 4))
                .returns(37);
    }
}
