package dev.udfkit.examples.sensor;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.delete;
import static dev.udfkit.testkit.UdfAssertions.insert;
import static dev.udfkit.testkit.UdfAssertions.row;

import dev.udfkit.testkit.Plan;
import org.junit.jupiter.api.Test;

class AvgTemperatureTest {
    @Test
    void averagesTheReadingsThatRemain() {
        assertThatAggregate(AvgTemperature.class)
                .onCluster(Plan.GROUP_BY_UPDATING, Plan.TWO_PHASE_2)
                .given(insert(35.8), insert(99), insert(32), delete(99), insert(36.2))
                .returns(34.666666666666664);
    }

    @Test
    void keepsNoTraceOfAFaultyReading() {
        assertThatAggregate(AvgTemperature.class)
                .given(insert(1e17), insert(21.5), delete(1e17))
                .returns(21.5);
    }

    @Test
    void isNullWithoutReadings() {
        assertThatAggregate(AvgTemperature.class).given(insert(null)).returns(null);
    }

    @Test
    void carriesTheLatestTimeWhateverTheOrder() {
        assertThatAggregate(AvgWithLastTime.class)
                .given(insert(35.8, 1547718199), insert(36.2, 1547718208), insert(32, 1547718206))
                .returns(row(34.666666666666664, 1547718208));
    }
}
