package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatStreamAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatTableAggregate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.fixtures.States;
import dev.udfkit.testkit.fixtures.StreamAverage;
import dev.udfkit.testkit.fixtures.WeightedAvg;
import dev.udfkit.testkit.samples.RecordHigh;
import org.junit.jupiter.api.Test;

/** The profile counts state and accesses, and its assertions fail where they should. */
class ProfileTest {
    private static final Profile FIXED = assertThatAggregate(WeightedAvg.class).profile();
    private static final Profile VIEW = assertThatAggregate(States.InMapView.class).profile();

    @Test
    void fixedStateCostsTheSameInEveryGroup() {
        assertThat(FIXED.points())
                .extracting(Profile.Point::groupRows)
                .containsExactly(10, 100, 1_000, 10_000, 100_000);
        assertThat(FIXED.points())
                .allSatisfy(
                        point -> {
                            assertThat(point.stateBytes()).isEqualTo(73);
                            assertThat(point.bytesPerRow()).isEqualTo(104);
                            assertThat(point.accessesPerRow()).isEqualTo(2);
                            assertThat(point.nanosPerRow()).isPositive();
                            assertThat(point.allocatedBytesPerRow()).isPositive();
                        });
        FIXED.hasStateOfAtMost(73).hasBytesPerRowOfAtMost(104).usesNoKryo();
    }

    @Test
    void exampleInTheManual() {
        assertThatAggregate(WeightedAvg.class).profile().hasStateOfAtMost(100).usesNoKryo();
    }

    @Test
    void mapViewGrowsWhileItsRowsCostTheSame() {
        // The length and eight digits of a key, a flag for null, and a count.
        assertThat(VIEW.at(100_000).stateBytes() - VIEW.at(10_000).stateBytes())
                .isEqualTo(90_000 * (4 + 8 + 1 + 8));
        assertThat(VIEW.at(100_000).bytesPerRow()).isEqualTo(VIEW.at(10).bytesPerRow());
        assertThat(VIEW.at(100_000).accessesPerRow()).isEqualTo(4);
    }

    @Test
    void boundsFailWithTheTable() {
        VIEW.hasStateOfAtMost(3_000, 100);

        assertThat(failureOf(() -> VIEW.hasStateOfAtMost(3_000)))
                .hasMessageStartingWith(
                        "InMapView keeps 21,090 bytes for a group of 1,000 rows, but may keep 3,000.")
                .hasMessageContaining("accesses a row");
        assertThat(failureOf(() -> FIXED.hasBytesPerRowOfAtMost(103)))
                .hasMessageStartingWith("WeightedAvg reads and writes 104 bytes for a row");
        assertThatThrownBy(() -> FIXED.at(50)).hasMessageContaining("There are [10, 100, ");
    }

    @Test
    void kryoIsNamedByItsField() {
        Profile profile = assertThatAggregate(States.InKryo.class).withValues(0, 1, 2, 3).profile();

        assertThat(profile.kryoFields()).containsExactly("accumulator.seen (java.util.TreeSet)");
        assertThat(failureOf(profile::usesNoKryo)).hasMessageContaining("accumulator.seen");
        assertThat(profile.at(100_000).stateBytes()).isEqualTo(profile.at(100).stateBytes());
    }

    @Test
    void boundDoesNotHoldForGroupsThatWereNotMeasured() {
        Profile profile = assertThatAggregate(States.SmallGroupsOnly.class).profile();

        assertThat(profile.points()).hasSize(2);
        assertThat(profile.at(100).bytesPerRow()).isGreaterThan(5 * profile.at(10).bytesPerRow());
        assertThat(failureOf(() -> profile.hasStateOfAtMost(1_000_000)))
                .hasMessageContaining("could not be measured in large groups")
                .hasMessageContaining("too many values");
    }

    @Test
    void scalarFunctionHasOnePointWithoutState() {
        Profile profile = assertThatScalar(Calls.Initial.class).profile();

        assertThat(profile.points())
                .singleElement()
                .satisfies(
                        point -> {
                            assertThat(point.stateBytes()).isZero();
                            assertThat(point.nanosPerRow()).isPositive();
                        });
    }

    @Test
    void functionThatTakesNoRowIsToldWhatToSupply() {
        assertThat(
                        failureOf(
                                () ->
                                        assertThatScalar(Calls.Initial.class)
                                                .withConstant(0, "")
                                                .profile()))
                .hasMessageContaining("no first letter")
                .hasMessageContaining("withValues");
    }

    @Test
    void everyKindOfAggregateIsMeasured() {
        assertThat(
                        assertThatStreamAggregate(StreamAverage.class)
                                .profile()
                                .at(100_000)
                                .accessesPerRow())
                .isEqualTo(2);
        assertThat(assertThatTableAggregate(RecordHigh.class).profile().points()).hasSize(5);
    }
}
