package dev.udfkit.examples.weighted;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The two bugs that the guide warns of. */
public class UsualBugsTest {
    @ParameterizedTest
    @ValueSource(classes = {StopsAtZero.class, SkipsWhatLooksEmpty.class})
    void lawsFindIt(Class<? extends WeightedAvg> function) {
        assertThatThrownBy(() -> assertThatAggregate(function).obeysLaws())
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("wrong result");
    }

    public static class StopsAtZero extends WeightedAvg {
        @Override
        public void remove(Totals totals, Long value, Integer weight) {
            if (totals.weight != 0) {
                super.remove(totals, value, weight);
            }
        }
    }

    public static class SkipsWhatLooksEmpty extends WeightedAvg {
        @Override
        public void combine(Totals totals, Totals other) {
            if (other.weight != 0) {
                super.combine(totals, other);
            }
        }
    }
}
