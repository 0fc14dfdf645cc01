package ${package};

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;

import org.junit.jupiter.api.Test;

class WeightedMeanTest {
    @Test
    void keepsNoTraceOfADeletedOutlier() {
        assertThatAggregate(WeightedMean.class)
                .given(insert(1e17, 1), insert(10.5, 1), insert(40.5, 2), delete(1e17, 1))
                .returns(30.5);
    }
}
